package child

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithAskback uses SIGTERM, which a launcher can pass on to the real program.
func dieWithAskback(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGTERM }

// adoptOrphans makes askback the parent of its descendants' orphans.
func adoptOrphans() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, only orphans are missed
}

func processes() (table []process) {
	entries, _ := os.ReadDir("/proc") // the caller copes with an empty table
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have ended
		// The fields of proc_pid_stat(5), from the third: the name before it can hold anything.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 32 {
			continue
		}
		each := process{id: id, zombie: fields[0] == "Z"}
		each.parent, _ = strconv.Atoi(fields[1])
		each.group, _ = strconv.Atoi(fields[2])
		each.caught, _ = strconv.ParseUint(fields[31], 10, 64)
		table = append(table, each)
	}
	return table
}
