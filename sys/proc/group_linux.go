package proc

import "syscall"

// ownGroup starts a process in a group of its own. The kernel kills it if this
// process is killed outright, and so cannot.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
