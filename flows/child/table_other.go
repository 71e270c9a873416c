//go:build unix && !linux && !darwin

package child

import "syscall"

// On other systems a program is reached through its process group alone.

func dieWithAskback(*syscall.SysProcAttr) {}

func adoptOrphans() {}

func processes() []process { return nil }
