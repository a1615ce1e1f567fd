// Package proc keeps child processes within limits. Limits count the child's
// own CPU time, so a busy or slow machine does not change what passes.
package proc

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// The reasons for which a child is stopped.
var (
	ErrTime    = errors.New("out of time")
	ErrStalled = errors.New("made no progress")
	ErrMemory  = errors.New("out of memory")
)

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

const pollEvery = 40 * time.Millisecond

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

func (w *Watchdog) watch(ctx context.Context, child *process.Process, limits Limits) error {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var used, progressed time.Duration
	for last := -1.0; ; {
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
		if times, err := child.Times(); err != nil {
			used += pollEvery // a system that will not say is held to the wall clock
		} else if total := times.User + times.System; last < 0 {
			last = total
		} else {
			used, last = used+time.Duration((total-last)*float64(time.Second)), total
		}
		switch memory, err := child.MemoryInfo(); {
		case err == nil && memory.RSS > limits.Memory:
			return ErrMemory
		case limits.Stall > 0 && used-progressed > limits.Stall:
			return ErrStalled
		case used > limits.CPU:
			return ErrTime
		}
	}
}
