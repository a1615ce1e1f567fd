// Package sandbox runs a plugin under wazero in child processes, with no files,
// network, clock or environment, and within limits of memory, output, draws
// and time. Only numbers come back.
package sandbox

import (
	"context"
	"sync"
	"time"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/proc"
	"mcgrade/grader/source"
)

// StartOnly is the entry that runs a package's initialisers and nothing else.
const StartOnly = -1

// A Job is one call of a function, in an instance of its own.
type Job struct {
	Entry int
	Seed  uint64
	// N is the number of samples, or for a formula the number of runs of Args.
	N    int
	Args []float64
	// Draws is the budget, which is checked every [draw.PulseEvery] draws.
	Draws int
	// Quantile and Density are the law, if any, whose function the call is given.
	Quantile, Density *dist.Def
}

// An Outcome is what a job produced. With a Failure, only Output is set.
type Outcome struct {
	Failure *Failure
	Output  string // the beginning of what it printed

	// Samples and Second hold at most N values; the lengths are those returned.
	Samples, Second      []float64
	Length, SecondLength int
	Trials               int
	M                    float64

	Draws             draw.Record
	Strayed           bool // it drew from a generator of its own
	Calls, SetupCalls int  // of the given function: in all, and before the first draw
}

// A Cause is a way in which a job can fail.
type Cause int

// The causes of failure.
const (
	Crashed Cause = iota
	OutOfDraws
	OutOfTime
	Stalled
	TooLarge // the plugin itself is
)

// A Failure is a job that ended without a result, through the student's fault.
type Failure struct {
	Cause   Cause
	Message string
	Trace   string
	source.Position
}

// Hung reports whether the watchdog had to stop the job. f may be nil.
func (f *Failure) Hung() bool { return f != nil && (f.Cause == Stalled || f.Cause == OutOfTime) }

// usualN is the sample size for which the limits are stated. They grow with n above it.
const usualN = 200_000

func (j Job) guestMemory() uint64 { return 256<<20 + 96*uint64(max(j.N-usualN, 0)) }

// limits are a backstop: a correct answer takes about a second at most.
func (j Job) limits() proc.Limits {
	scale := time.Duration(max((j.N+usualN-1)/usualN, 1))
	return proc.Limits{CPU: 20 * time.Second * scale, Stall: 8 * time.Second * scale, Memory: 2*j.guestMemory() + 256<<20}
}

// A Module is a compiled plugin with the workers that are running it. It is
// safe for concurrent use once its first job is done.
type Module struct {
	path    string
	threads int
	mu      sync.Mutex
	idle    []*worker
}

// Open returns the module in the file at path. The first job compiles it to
// machine code, on that many threads, and caches the code in the same folder.
func Open(path string, threads int) *Module { return &Module{path: path, threads: min(threads, 4)} }

// Run does a job. The error is for faults of the grader or the machine.
func (m *Module) Run(ctx context.Context, job Job) (Outcome, error) {
	w := m.takeIdle()
	if w == nil {
		var failure *Failure
		var err error
		if w, failure, err = m.startWorker(ctx); w == nil {
			return Outcome{Failure: failure}, err
		}
	}
	out, err := w.run(ctx, job)
	if err != nil || out.Failure != nil {
		w.stop()
		return out, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.idle = append(m.idle, w)
	return out, nil
}

func (m *Module) takeIdle() *worker {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.idle) == 0 {
		return nil
	}
	w := m.idle[0]
	m.idle = m.idle[1:]
	return w
}

// Close stops the module's workers.
func (m *Module) Close() {
	for w := m.takeIdle(); w != nil; w = m.takeIdle() {
		w.stop()
	}
}
