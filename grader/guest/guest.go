//go:build wasip1

// Package guest is the grader's side of a plugin. It runs inside the sandbox,
// calls one of the student's functions and hands back numbers. It judges
// nothing. It avoids fmt and os, since every function linked in is compiled
// again for each submission.
package guest

import (
	"mcgrade/grader/draw"
	"mcgrade/grader/mc"
)

// maxStack makes endless recursion fail quickly, and is still room for one
// small frame for each sample.
const maxStack = 32 << 20

// A Call carries the arguments of a student's function in, and its results out.
type Call struct {
	R    *mc.Rand
	N    int
	Args []float64

	Result mc.Result
	Second []float64 // the partners of a pair sampler's samples

	meter             *draw.Meter
	calls, setupCalls int
}

// Given is the function that the question hands to the student's code.
func (c *Call) Given(x float64) float64 {
	if c.meter.Total == 0 {
		c.setupCalls++
	}
	c.calls++
	return given(x)
}

// Each evaluates a formula N times, on successive runs of Args.
func (c *Call) Each(formula func(args []float64) float64) {
	arity := len(c.Args) / c.N
	for i := range c.N {
		c.Result.Samples = append(c.Result.Samples, formula(c.Args[i*arity:]))
	}
}

// Main serves the host's one request. Entry -1 only shows that the package starts.
func Main(entries ...func(*Call)) {
	setMaxStack(maxStack)
	head := receive(3)
	c := &Call{N: int(head[1]), Args: receive(int(head[2])), meter: draw.NewMeter(seed(), func() { pulse() })}
	c.R = (*mc.Rand)(draw.Wrap(c.meter))
	if entry := int(head[0]); entry >= 0 {
		entries[entry](c)
	}
	c.report()
}

// report sends the sections of a result frame, which package sandbox reads.
func (c *Call) report() {
	strayed := 0.0
	if draw.Strayed() {
		strayed = 1
	}
	send([]float64{
		float64(len(c.Result.Samples)), float64(len(c.Second)), float64(c.Result.Trials), c.Result.M,
		float64(c.calls), float64(c.setupCalls), strayed, float64(c.meter.Total),
	})
	var tallies []float64
	for _, t := range c.meter.Tallies {
		tallies = append(tallies, float64(t.Kind), t.A, t.B, float64(t.Count))
	}
	send(tallies)
	send(floats(c.meter.Evicted[:]))
	send(c.meter.Values)
	send(floats(c.meter.Sources))
	send(c.Result.Samples[:min(c.N, len(c.Result.Samples))])
	send(c.Second[:min(c.N, len(c.Second))])
}

func floats[T int | uint8](whole []T) []float64 {
	out := make([]float64, len(whole))
	for i, k := range whole {
		out[i] = float64(k)
	}
	return out
}
