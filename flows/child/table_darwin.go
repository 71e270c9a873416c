package child

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// macOS has no signal for a parent's death, and gives every orphan to launchd.

func dieWithAskback(*syscall.SysProcAttr) {}

func adoptOrphans() {}

func processes() (table []process) {
	const zombie = 5                                     // SZOMB
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // the caller copes with an empty table
	for _, each := range all {
		table = append(table, process{
			id: int(each.Proc.P_pid), parent: int(each.Eproc.Ppid), group: int(each.Eproc.Pgid),
			zombie: each.Proc.P_stat == zombie, caught: uint64(each.Proc.P_sigcatch),
		})
	}
	return table
}
