package child

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// RunContained runs a command made with a context in a job, and ends the job with it.
func RunContained(cmd *exec.Cmd) error {
	job, err := newJob()
	if err != nil {
		return err
	}
	defer job.close()
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	cmd.Cancel = func() error { return job.kill(cmd) }
	if err := job.start(cmd); err != nil {
		return err
	}
	return cmd.Wait()
}
