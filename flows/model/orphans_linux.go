package model

import "syscall"

// dieWithParent uses SIGTERM, which an npm launcher passes on to the real program.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGTERM }
