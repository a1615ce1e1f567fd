package golang

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"mcgrade/grader/internal/proc"
)

// toolLimits are far above the 0.2 s and 80 MB that a real submission takes.
var toolLimits = proc.Limits{CPU: 10 * time.Second, Memory: 300 << 20}

// A buildError is what the compiler or linker says against some code.
type buildError string

func (c buildError) Error() string { return string(c) }

// tool runs the compiler or the linker directly, which is quicker than go
// build, leaves nothing in its cache, and reads no go.mod.
func (p *program) tool(ctx context.Context, dir, name string, args ...string) error {
	t := p.toolchain
	var output cappedBuffer
	cmd := exec.Command(filepath.Join(t.tools, name), args...)
	cmd.Dir = dir
	cmd.Stdout = &output
	cmd.Stderr = &output
	// One thread takes the least CPU, and keeps its time and memory alike on every machine.
	cmd.Env = append([]string{"GOROOT=" + t.root, "GOMAXPROCS=1"}, target...)
	if name == "link" {
		// It holds little, however large the code, so its garbage can wait. The compiler would be slowed by such a limit.
		cmd.Env = append(cmd.Env, "GOGC=off", fmt.Sprint("GOMEMLIMIT=", toolLimits.Memory/2))
	}
	if err := proc.Start(cmd); err != nil {
		return err
	}
	watchdog := proc.Watch(ctx, cmd.Process, toolLimits)
	err := cmd.Wait()
	p.spent += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	switch stopped := watchdog.Stop(); {
	case errors.Is(stopped, proc.ErrTime):
		return buildError(fmt.Sprintf("compiling this takes more than %v", toolLimits.CPU))
	case errors.Is(stopped, proc.ErrMemory):
		return buildError(fmt.Sprintf("compiling this takes more than %d MiB of memory", toolLimits.Memory>>20))
	case stopped != nil:
		return stopped
	case err == nil:
		return nil
	case cmd.ProcessState.ExitCode() < 1 || cmd.ProcessState.ExitCode() > 2 || !aboutTheCode(output.String()):
		return fmt.Errorf("go tool %s: %w\n%s", name, err, output.String())
	}
	return buildError(output.String())
}

var (
	ownLine     = regexp.MustCompile(`(?m)^(\S*[/\\])?(decl|import|entry)\d+\.go:\d+`)
	tooLarge    = regexp.MustCompile(`too (large|big|much data)`)
	toolTrouble = regexp.MustCompile(`(?m)^\S+: (could not import|internal compiler error)`)
)

// aboutTheCode reports whether a tool failed for something that the student
// wrote. Whatever else it says, from a full disk to a bug of its own, is not proof.
func aboutTheCode(output string) bool {
	return !toolTrouble.MatchString(output) && (ownLine.MatchString(output) || tooLarge.MatchString(output))
}

// capped keeps the first megabyte written to it.
type cappedBuffer struct{ strings.Builder }

func (c *cappedBuffer) Write(p []byte) (int, error) {
	c.Builder.Write(p[:min(len(p), max(1<<20-c.Len(), 0))])
	return len(p), nil
}
