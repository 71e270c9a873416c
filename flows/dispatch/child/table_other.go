//go:build unix && !linux && !darwin

package child

import "syscall"

// On other systems a program is reached through its process group alone.

func bindToAskback(*syscall.SysProcAttr) {}

func processes() []process { return nil }
