package chain

import (
	"context"
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question/internal/runner"
	"mcgrade/grader/question/internal/view"
)

// An order is for a chain of n states from each of some starts.
type order struct {
	stream     int
	starts     [][]float64
	n          int
	args       []call.Value
	meanLength float64
	// least is how many chains will do, from an answer that cannot afford them all.
	least int
	// allowed is set if a forbidden draw is to end it.
	allowed *runner.Allowances
}

const leastChains = 2000

func (a *answer) order(stream int, starts [][]float64, n int) order {
	return order{stream: stream, starts: starts, n: n, args: a.question().Args, meanLength: a.model.Target.Shape.MeanLength, least: leastChains}
}

func (a *answer) seed(stream, from int) uint64 {
	return a.env.Stream(a.question(), view.Label(stream, from))
}

func (a *answer) request(o order, from, count int) call.Request {
	starts := make([]call.Value, count)
	for i, start := range o.starts[from : from+count] {
		starts[i] = call.VectorOf(start)
	}
	size := 2 * o.n
	if !a.task.scalar {
		size = view.Capacity(o.n, o.meanLength)
	}
	return call.Request{Calls: count, Args: slices.Insert(runner.SizedArgs(o.n, o.args), 1, starts), Size: size, Seed: a.seed(o.stream, from)}
}

// runChains gives take each path of o.n states, which begins at its start and is good only until take returns.
func (a *answer) runChains(ctx context.Context, o order, take func(path [][]float64)) (*runner.Run, *view.WrongSize, error) {
	budget := runner.MostBudget
	if !a.env.IsReference() {
		budget = runner.Budget(a.model.Draws, 0)
	}
	length := o.n
	o.n = runner.Even(length + 1)
	var wrong *view.WrongSize
	var path [][]float64
	run, err := runner.Series{
		Func:    a.env.Funcs[a.task.function.Name],
		Units:   len(o.starts),
		Batch:   max(int(view.BatchNumbers/(float64(o.n+10)*(o.meanLength+1))), 1),
		Least:   o.least,
		Size:    o.n,
		Budget:  budget,
		Allowed: o.allowed,
		Request: func(from, count int) call.Request { return a.request(o, from, count) },
		Take: func(from, _ int, reply call.Reply) bool {
			values := reply.Results[result]
			if a.skip == nil {
				a.readOpening(values, o.starts[from:], o.n)
			}
			wrong = a.wrongSize(values, o.n)
			if wrong != nil {
				a.varyingLengths = slices.ContainsFunc(values, func(v call.Value) bool { return v.Len != values[0].Len })
				return false
			}
			for i, v := range values {
				path = runner.RowsOf(append(path[:0], o.starts[from+i]), v)
				// The start's place is taken by its copy, if that is returned.
				take(path[*a.skip:][:length])
			}
			return true
		},
	}.Run(ctx)
	return run, wrong, err
}

// readOpening sees whether every chain begins with its start, and if so whether that is one of the n.
func (a *answer) readOpening(values []call.Value, starts [][]float64, n int) {
	a.skip = new(0)
	var rows [][]float64
	for i, v := range values {
		rows = runner.RowsOf(rows[:0], v)
		if len(rows) == 0 || !same(rows[0], starts[i]) {
			return
		}
	}
	a.skip = new(1)
	if !slices.ContainsFunc(values, func(v call.Value) bool { return v.Len != n+1 }) {
		a.extra = 1
	}
}

func (a *answer) wrongSize(values []call.Value, n int) *view.WrongSize {
	for _, v := range values {
		if v.Len != n+a.extra || v.Rows != nil && len(v.Rows) != v.Len {
			return &view.WrongSize{Asked: n + a.extra, Value: v}
		}
	}
	return nil
}

// checkOdd makes the extra call, if the states were right. A chain may be a fixed map, so it is not compared with another.
func (a *answer) checkOdd(ctx context.Context, run *runner.Run) (err error) {
	if a.faults.ends || !a.env.IsReference() && !a.model.Odd {
		return nil
	}
	a.odd, err = runner.OddCall{
		Run: run, Env: a.env, Case: a.question(),
		Request: func(n int) call.Request { return a.request(a.order(0, a.starts, n), 0, 1) },
		Results: []string{result},
		Extra:   a.extra,
	}.Check(ctx, &a.verdict)
	return err
}

// change is how far y is from x, or 0 if that is only rounding, as when a chain stores log x.
func change(x, y float64) float64 {
	const rounding = 1e-9
	if math.Abs(y-x) <= rounding*math.Abs(x)+1e-14 {
		return 0
	}
	return y - x
}

func same(x, y []float64) bool {
	return slices.EqualFunc(x, y, func(a, b float64) bool { return change(a, b) == 0 })
}

// distance is NaN between states of different lengths.
func distance(x, y []float64) float64 {
	if len(x) != len(y) {
		return math.NaN()
	}
	sum := 0.0
	for i := range x {
		step := change(x[i], y[i])
		sum += step * step
	}
	return math.Sqrt(sum)
}
