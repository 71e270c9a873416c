package child

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Shell runs one line in the system's shell. cmd.exe does not undo the usual
// quoting of arguments, so it gets the line as it is.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}

// NotFound reports whether a shell's exit status and output mean that it found no program to run.
func NotFound(status int, output string) bool {
	return status == 9009 || status == 1 && strings.Contains(output, "is not recognized as an internal or external command")
}

// family is a job, which holds a program and its descendants, and which
// Windows ends if askback is killed.
type family struct {
	job      windows.Handle
	leader   *os.Process
	attached bool
}

func start(cmd *exec.Cmd, attached bool) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job: job, attached: attached}
	if !attached {
		cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
		cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
	}
	if err = f.limit(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	f.leader = cmd.Process
	// Outside the job, the program itself can still be killed.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return f, nil
}

func (f *family) limit(flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

// signal leaves an attached program alone: the console has told it already.
func (f *family) signal(os.Signal) {
	if !f.attached {
		_ = windows.TerminateJobObject(f.job, 1)
		_ = f.leader.Kill()
	}
}

// release ends the family, unless an attached program left work in the
// background of its own accord.
func (f *family) release(stopped bool) {
	if f.attached && !stopped {
		_ = f.limit(0)
	}
	_ = windows.CloseHandle(f.job)
}
