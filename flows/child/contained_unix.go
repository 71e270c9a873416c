//go:build unix

package child

import (
	"os/exec"
	"runtime"
	"syscall"
)

// RunContained runs a command made with a context in a process group, and ends the group with it.
func RunContained(cmd *exec.Cmd) error {
	// The signal of a parent's death follows the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithAskback(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // usually nobody is left
	return err
}
