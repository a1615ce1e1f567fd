// Package proc keeps child processes within limits. Limits count the child's
// own CPU time, so a busy or slow machine does not change what passes.
package proc

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/process"
)

// The reasons for which a child is stopped.
var (
	ErrTime    = errors.New("out of time")
	ErrStalled = errors.New("made no progress")
	ErrMemory  = errors.New("out of memory")
)

// ErrUnmeasured is no proof against the child: the machine is starved, or will not say what the child has used.
var ErrUnmeasured = errors.New("a child process went on far too long without being seen to use the CPU\n  hint: run this again when the machine is less busy")

// Limits bound one piece of a child's work.
type Limits struct {
	CPU    time.Duration
	Stall  time.Duration // CPU time without a call of Progress; 0 for no limit
	Memory uint64        // resident bytes
}

// Start starts cmd so that, where the system allows, it dies with this process.
func Start(cmd *exec.Cmd) error {
	tether(cmd)
	return cmd.Start()
}

// A Watchdog kills a child that passes its limits.
type Watchdog struct {
	progress chan struct{}
	done     chan struct{}
	verdict  chan error
}

const (
	pollEvery = 40 * time.Millisecond
	// patience is how many times its CPU limit a child may take by the wall clock.
	patience = 15
)

// Watch holds a started command to limits from now until Stop. It also kills
// the command if ctx ends.
func Watch(ctx context.Context, cmd *exec.Cmd, limits Limits) *Watchdog {
	w := &Watchdog{make(chan struct{}, 1), make(chan struct{}), make(chan error, 1)}
	go func() {
		err := w.watch(ctx, &process.Process{Pid: int32(cmd.Process.Pid)}, limits)
		if err != nil {
			_ = cmd.Process.Kill()
		}
		w.verdict <- err
	}()
	return w
}

// Progress restarts the stall clock.
func (w *Watchdog) Progress() {
	select {
	case w.progress <- struct{}{}:
	default:
	}
}

// Stop ends the watch, and returns why the child was killed, if it was.
func (w *Watchdog) Stop() error {
	close(w.done)
	return <-w.verdict
}

// A gauge is what the system says of a child. It is a [process.Process] but in tests.
type gauge interface {
	Times() (*cpu.TimesStat, error)
	MemoryInfo() (*process.MemoryInfoStat, error)
}

func (w *Watchdog) watch(ctx context.Context, child gauge, limits Limits) error {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	// Waited counts ticks, so a machine that sleeps adds nothing to it.
	var first, used, progressed, waited time.Duration
	for {
		select {
		case <-w.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-w.progress:
			progressed = used
			continue
		case <-ticker.C:
		}
		waited += pollEvery
		// On macOS a reading that fails is 0, with no error.
		if times, err := child.Times(); err == nil && times.User+times.System > 0 {
			total := time.Duration((times.User + times.System) * float64(time.Second))
			first = cmp.Or(first, total)
			used = total - first
		}
		switch memory, err := child.MemoryInfo(); {
		case err == nil && memory.RSS > limits.Memory:
			return ErrMemory
		case limits.Stall > 0 && used-progressed > limits.Stall:
			return ErrStalled
		case used > limits.CPU:
			return ErrTime
		case waited > patience*limits.CPU:
			return ErrUnmeasured
		}
	}
}
