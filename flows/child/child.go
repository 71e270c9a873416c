// Package child runs a program so that stopping it also stops whatever it
// started.
//
// RunContained is for askback's own helpers, any number at once. The methods of
// Signals are for the person's programs, one at a time: on Linux, every process
// that askback adopts meanwhile is taken for one of the program's.
package child

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// grace is how long a program has between being asked to stop and being killed.
const grace = 2 * time.Second

// Exit is how a program ended.
type Exit struct {
	Status   int       // as a shell reports it: 128 + N for signal N
	Signal   os.Signal // one that askback received meanwhile
	TimedOut bool
}

// Signals holds back the signals that would end askback, so that it can pass
// them on and record what happened.
type Signals chan os.Signal

// HoldSignals lasts until Release.
func HoldSignals() Signals {
	held := make(Signals, 8)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(held, syscall.SIGHUP)
	}
	return held
}

// Release lets signals end askback again.
func (s Signals) Release() { signal.Stop(s) }

// Pending is a signal that arrived while nothing was running, or nil.
func (s Signals) Pending() os.Signal {
	select {
	case received := <-s:
		return received
	default:
		return nil
	}
}

// StatusOf is the exit status by which a shell reports a signal.
func StatusOf(received os.Signal) int {
	number, _ := received.(syscall.Signal)
	return 128 + int(number)
}

// RunDetached runs cmd away from the terminal, and stops it on a signal or
// after the timeout, if that is not zero.
func (s Signals) RunDetached(cmd *exec.Cmd, timeout time.Duration) (Exit, error) {
	// Something left in the background may hold the output open for ever.
	cmd.WaitDelay = 200 * time.Millisecond
	return s.run(cmd, false, timeout)
}

// RunAttached runs cmd on askback's terminal, and passes signals on to it. It
// takes as long as it likes to act on them.
func (s Signals) RunAttached(cmd *exec.Cmd) (Exit, error) { return s.run(cmd, true, 0) }

func (s Signals) run(cmd *exec.Cmd, attached bool, timeout time.Duration) (Exit, error) {
	// The signal of a parent's death follows the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	family, err := start(cmd, attached)
	if err != nil {
		return Exit{}, err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()

	var exit Exit
	var expired, impatient <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	for {
		select {
		case exit.Signal = <-s:
			family.signal(exit.Signal)
			if !attached && impatient == nil {
				impatient = time.After(grace)
			}
		case <-expired:
			exit.TimedOut, impatient = true, time.After(grace)
			family.signal(syscall.SIGTERM)
		case <-impatient:
			family.signal(os.Kill)
		case err := <-done:
			if cmd.ProcessState == nil {
				family.release(true)
				return exit, err
			}
			exit = s.completed(exit, cmd.ProcessState, attached)
			family.release(exit.Signal != nil || exit.TimedOut)
			return exit, nil
		}
	}
}

func (s Signals) completed(exit Exit, state *os.ProcessState, attached bool) Exit {
	exit.Status = state.ExitCode()
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		exit.Status = StatusOf(status.Signal())
	}
	// Ctrl+C reaches both at once, and the program may be the quicker.
	if attached && exit.Signal == nil && exit.Status != 0 {
		select {
		case exit.Signal = <-s:
		case <-time.After(20 * time.Millisecond):
		}
	}
	return exit
}
