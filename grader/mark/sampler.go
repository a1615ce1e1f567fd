package mark

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/figure"
	"mcgrade/grader/report"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
)

// Budgets are in draws, so that load cannot change a mark.
const (
	drawsPerSample = 80 // at the full n
	// A sampler that overruns is tried on a few samples, with room for 300 trials
	// of a dozen draws each. If it finishes, it is judged on as many as it can afford.
	probeN              = 200
	probeDrawsPerSample = 5000
	leastN              = 1000
	// One that overruns the clock, usually by printing, is judged on this fraction of n.
	slowDivisor = 20
)

// sampler runs and judges the cases of a question that makes random samples.
func (s *sitting) sampler(ctx context.Context, q *spec.Question) ([]markedCase, []report.Diagnosis, error) {
	var (
		marked   []markedCase
		examined []*diagnose.Case
		hung     bool
	)
	for _, c := range q.Cases {
		if hung {
			marked = append(marked, markedCase{spec: c, failure: notRun})
			continue
		}
		run, err := s.sample(ctx, q, c)
		if err != nil {
			return nil, nil, err
		}
		m := markedCase{spec: c, failure: run.Failure, output: run.Output}
		if hung = run.Failure.Hung(); run.Failure == nil {
			if e := s.judge(run, &m); s.shows(c) {
				examined = append(examined, e)
			}
		}
		marked = append(marked, m)
	}
	return marked, diagnose.Causes(examined), nil
}

func (s *sitting) judge(run check.Run, m *markedCase) *diagnose.Case {
	e := diagnose.Examine(check.Sampler(run))
	m.Verdict, m.remarks = e.Verdict, e.Remarks()
	m.answer = check.Reference{Sketch: new(e.Sketch), Rate: e.ObservedRate()}
	if !s.isReference {
		m.figures = figure.Sampler(e)
	}
	if run.N < run.Question.N {
		m.remarks = append(m.remarks, fmt.Sprintf("this needed too many draws or too long for n = %d, so it was judged on fewer samples", run.Question.N))
	}
	if e.Credit == 1 {
		// Nothing is left to explain, and a question may have many cases.
		e.Samples, e.Second, e.Sorted = nil, nil, nil
	}
	return e
}

// sample runs one case, on a smaller n if the full one is too much for it.
func (s *sitting) sample(ctx context.Context, q *spec.Question, c *spec.Case) (check.Run, error) {
	run := check.Run{Question: q, Case: c, Reference: s.answerTo(q, c)}
	var err error
	if q.Squeezes != nil && !slices.ContainsFunc(q.Squeezes.Functions, func(name string) bool { return s.program.Functions[name].Fault != nil }) {
		if run.Squeezes, _, err = s.evaluateSqueezes(ctx, q.Squeezes, c); err != nil {
			return run, err
		}
	}
	attempt := func(n, draws int) bool {
		run.N, run.Seed = n, s.stream(q, c, n)
		job := sandbox.Job{Seed: run.Seed, N: n, Args: c.Args, Draws: draws}
		if q.Kind == spec.Pair {
			job.Quantile = &c.TargetDef
		} else if q.Squeezes != nil {
			job.Density = &c.TargetDef
		}
		run.Outcome, err = s.function(q, 0).Run(ctx, job)
		return err == nil && run.Failure == nil
	}
	budget := max(drawsPerSample, 2*q.DrawsPerSample) * max(q.N, 100_000)
	if attempt(q.N, budget) || err != nil {
		return run, err
	}
	cause := run.Failure.Cause
	if cause != sandbox.OutOfDraws && cause != sandbox.OutOfTime || !attempt(probeN, probeN*probeDrawsPerSample) {
		return run, err
	}
	// Half the budget leaves room for the probe to have been lucky.
	n := budget / 2 * probeN / max(run.Draws.Total, probeN)
	if cause == sandbox.OutOfTime {
		n = min(n, q.N/slowDivisor)
	}
	n = max(min(n, q.N-1), leastN)
	attempt(n, max(budget, 2*leastN*probeDrawsPerSample))
	return run, err
}

// stream derives a case's own seed, so that neither order nor parallelism nor
// the presence of other cases changes what it draws.
func (s *sitting) stream(q *spec.Question, c *spec.Case, n int) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%t %d %q %q %d", s.isReference, s.Seed, q.ID, c.Name, n))
	return binary.LittleEndian.Uint64(sum[:])
}
