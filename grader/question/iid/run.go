package iid

import (
	"context"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
)

func (p *Plan) budget(c *Case, model *Model) int {
	hadNoRoom := model != nil && model.Draws == 0 && model.N() < p.N // as release 0.1.0 recorded it
	if model == nil || hadNoRoom {
		return MostBudget
	}
	return Budget(model.Draws, max(p.Count.Need(), c.Need))
}

// SizedArgs puts n before a case's arguments.
func SizedArgs(n int, args []call.Value) [][]call.Value {
	return call.Shared(slices.Concat([]call.Value{call.NumberOf(float64(n))}, args)...)
}

func (p *Plan) request(env question.Env, c *Case, n int) call.Request {
	return call.Request{
		Calls:    1,
		Args:     SizedArgs(n, slices.Concat(c.Case.Args, c.Given)),
		Size:     n,
		Seed:     env.Stream(c.Case, n),
		Sequence: p.Follow,
	}
}

// run calls the sampler once, on a smaller n if the full one is too much for it.
func (p *Plan) run(ctx context.Context, env question.Env, c *Case, model *Model) (*Run, error) {
	return Series{
		Func:    env.Funcs[p.Function.Name],
		Units:   p.N,
		Batch:   p.N,
		Least:   LeastN,
		Size:    1,
		Budget:  p.budget(c, model),
		Request: func(_, n int) call.Request { return p.request(env, c, n) },
	}.Run(ctx)
}

// Again makes another request of the function that was run.
func (r *Run) Again(ctx context.Context, request call.Request) (call.Reply, error) {
	return r.series.Func.Call(ctx, request)
}
