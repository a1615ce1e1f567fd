package build

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"mcgrade/grader/proc"
)

// toolLimits are far above the 0.2 s and 80 MB that a real submission takes.
var toolLimits = proc.Limits{CPU: 10 * time.Second, Memory: 300 << 20}

// A complaint is what the compiler or linker says against some code.
type complaint string

func (c complaint) Error() string { return string(c) }

// tool runs the compiler or the linker directly, which is quicker than go
// build, leaves nothing in its cache, and reads no go.mod.
func (t *Toolchain) tool(ctx context.Context, dir, name string, args ...string) error {
	var output capped
	cmd := exec.Command(filepath.Join(t.tools, name), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	// Two threads keep its time and memory alike on every machine.
	cmd.Env = append([]string{"GOROOT=" + t.root, "GOMAXPROCS=2"}, target...)
	if err := proc.Start(cmd); err != nil {
		return err
	}
	watchdog := proc.Watch(ctx, cmd, toolLimits)
	err := cmd.Wait()
	switch stopped := watchdog.Stop(); {
	case errors.Is(stopped, proc.ErrTime):
		return complaint(fmt.Sprintf("compiling this takes more than %v", toolLimits.CPU))
	case errors.Is(stopped, proc.ErrMemory):
		return complaint(fmt.Sprintf("compiling this takes more than %d MiB of memory", toolLimits.Memory>>20))
	case stopped != nil:
		return stopped
	case err == nil:
		return nil
	case cmd.ProcessState.ExitCode() < 1 || cmd.ProcessState.ExitCode() > 2 || machineTrouble(output.String()):
		return fmt.Errorf("go tool %s: %w\n%s", name, err, output.String())
	}
	return complaint(output.String())
}

// machineTrouble spots a full disk, which may have cleared before a control build could show it.
func machineTrouble(output string) bool {
	for line := range strings.Lines(output) {
		if !diagnostic.MatchString(line) && (strings.Contains(line, "no space left") || strings.Contains(line, "not enough space") || strings.Contains(line, "quota exceeded")) {
			return true
		}
	}
	return false
}

// capped keeps the first megabyte written to it.
type capped struct{ strings.Builder }

func (c *capped) Write(p []byte) (int, error) {
	c.Builder.Write(p[:min(len(p), max(1<<20-c.Len(), 0))])
	return len(p), nil
}
