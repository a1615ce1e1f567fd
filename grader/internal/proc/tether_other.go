//go:build !linux

package proc

import "os/exec"

// tether has nothing to offer here. A sandbox worker still ends when its input
// closes, and a compiler when it has compiled.
func tether(*exec.Cmd) {}

// WroteTooMuch is never so, as only on Linux is there a limit on the size of a file.
func WroteTooMuch(*exec.Cmd) bool { return false }
