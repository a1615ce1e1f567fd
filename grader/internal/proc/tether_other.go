//go:build !linux

package proc

import "os/exec"

// tether has nothing to offer here. A sandbox worker still ends when its input
// closes, and a compiler when it has compiled.
func tether(*exec.Cmd) {}
