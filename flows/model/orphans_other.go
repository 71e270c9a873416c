//go:build unix && !linux

package model

import "syscall"

// dieWithParent cannot be asked for here. The child of a killed askback ends
// when it writes to its closed output.
func dieWithParent(*syscall.SysProcAttr) {}
