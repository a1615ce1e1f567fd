package proc

import (
	"os/exec"
	"syscall"
)

func tether(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// WroteTooMuch reports whether a child was killed for passing its limit on the size of a file.
func WroteTooMuch(cmd *exec.Cmd) bool {
	status, known := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return known && status.Signal() == syscall.SIGXFSZ
}
