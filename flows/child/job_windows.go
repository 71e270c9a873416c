package child

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// job holds a program and its descendants. Windows ends them when the job is
// closed, which also happens if askback is killed.
type job windows.Handle

func newJob() (job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	j := job(handle)
	if err := j.limit(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err != nil {
		j.close()
		return 0, err
	}
	return j, nil
}

func (j job) limit(flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(windows.Handle(j), windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

func (j job) start(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	// Outside the job, the program itself can still be killed.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(windows.Handle(j), windows.Handle(process))
	})
	return nil
}

func (j job) kill(cmd *exec.Cmd) error {
	_ = windows.TerminateJobObject(windows.Handle(j), 1)
	return cmd.Process.Kill()
}

// spare lets the programs outlive the job.
func (j job) spare() { _ = j.limit(0) }

func (j job) close() { _ = windows.CloseHandle(windows.Handle(j)) }
