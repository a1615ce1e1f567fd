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

// maxStack makes endless recursion fail quickly, and is still enough for one
// small frame for each sample.
const maxStack = 32 << 20

// A Call carries the arguments of a student's function in, and its results out.
// Package sandbox describes the numbers that go each way.
type Call struct {
	R *mc.Rand

	args    []argument
	size    int
	pending []float64 // results that are yet to be sent
}

// Main serves the host's one request. One of no calls only shows that the packages start.
func Main(entries ...func(*Call)) {
	setMaxStack(maxStack)
	_ = addressTable() // so that the linker keeps it
	head := receive(5)
	entry := int(head[0])
	calls := int(head[1])
	forkAt := int(head[2])
	c := &Call{size: int(head[3]), args: make([]argument, int(head[4]))}
	for i := range c.args {
		c.args[i].data = receive(int(receive(1)[0]))
	}
	var meter *draw.Meter
	meter = draw.NewMeter(seed(), func(sequence []uint8) {
		report(sequence)
		if forkAt > 0 && meter.Total >= forkAt {
			meter.Fork()
		}
	})
	c.R = (*mc.Rand)(draw.Wrap(meter))
	if calls > 0 {
		c.repeat(entries[entry], calls)
	}
	report(meter.Unreported())
	c.putRecord(meter.Record())
	c.flush()
}

// repeat is apart from Main, as under WebAssembly a loop pays for every variable of its function.
//
//go:noinline
func (c *Call) repeat(entry func(*Call), calls int) {
	for range calls {
		for i := range c.args {
			c.args[i].advance()
		}
		entry(c)
	}
}

func (c *Call) putRecord(record draw.Record) {
	strayed := 0
	if draw.Strayed() {
		strayed = 1
	}
	c.PutWhole(strayed)
	c.PutWhole(record.Total)
	for _, count := range record.Evicted {
		c.PutWhole(count)
	}
	c.PutWhole(len(record.Tallies))
	for _, t := range record.Tallies {
		c.PutNumbers([]float64{float64(t.Kind), t.A, t.B, float64(t.Count)})
	}
}
