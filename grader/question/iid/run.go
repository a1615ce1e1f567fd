package iid

import (
	"context"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
)

// Budgets are in draws a sample, so that load cannot change a mark.
const (
	leastBudget = 80
	// mostBudget is room for 300 trials of a dozen draws each.
	mostBudget = 5000
	// A budget is never for fewer samples than this, which leaves room for fixed batches and pilot runs.
	budgetedN = 100_000
	// A sampler that overruns is tried on probeN samples. If that finishes, it is
	// judged on as many as it can afford, but never on fewer than leastN.
	probeN = 200
	leastN = 20_000
)

// A Run is the call of a sampler that is judged.
type Run struct {
	Func    call.Func
	Request call.Request
	Reply   call.Reply
	N       int
	// Budget is the draws a sample that were allowed, and Overran is set if they were not enough.
	Budget  int
	Overran bool
	// Slow is set if it works on a few samples, but runs out of time on the fewest that can be judged.
	Slow bool
}

// budget is the draws a sample that a correct answer may need, with room to spare.
func (p *Plan) budget(c *Case, model *Model) int {
	hadNoRoom := model != nil && model.Draws == 0 && model.N() < p.N // as release 0.1.0 recorded it
	if model == nil || hadNoRoom {
		return mostBudget
	}
	need := max(leastBudget, 2*float64(p.Count.Exactly), 2*p.Count.AtMost, c.Need, 4*model.Draws)
	return int(min(need, mostBudget))
}

func (p *Plan) request(env question.Env, c *Case, n, draws int) call.Request {
	args := slices.Concat([]call.Value{call.NumberOf(float64(n))}, c.Case.Args, c.Given)
	return call.Request{Calls: 1, Args: call.Shared(args...), Size: n, Seed: env.Stream(c.Case, n), Draws: draws, Sequence: p.Follow}
}

// run calls the sampler, on a smaller n if the full one is too much for it.
func (p *Plan) run(ctx context.Context, env question.Env, c *Case, model *Model) (*Run, error) {
	r := &Run{Func: env.Funcs[p.Function.Name], Budget: p.budget(c, model)}
	budget := r.Budget * max(p.N, budgetedN)
	attempt := func(n, draws int) (err error) {
		r.N = n
		r.Request = p.request(env, c, n, draws)
		r.Reply, err = r.Func.Call(ctx, r.Request)
		return err
	}
	err := attempt(p.N, budget)
	failure := r.Reply.Failure
	if err != nil || failure == nil || failure.Cause != call.OutOfDraws && failure.Cause != call.OutOfTime {
		return r, err
	}
	r.Overran = failure.Cause == call.OutOfDraws
	err = attempt(probeN, max(probeN*mostBudget, leastBudget*budgetedN))
	if err != nil || r.Reply.Failure != nil {
		return r, err
	}
	n := p.N / 10
	if r.Overran {
		// Half the budget leaves room for the probe to have been lucky.
		n = budget / 2 * probeN / max(r.Reply.Draws.Total, probeN)
	}
	n = min(max(n, leastN), p.N)
	err = attempt(n, max(budget, n*mostBudget))
	r.Slow = r.Reply.Failure != nil && r.Reply.Failure.Cause == call.OutOfTime
	if r.Reply.Draws.Total > r.Budget*max(n, budgetedN) {
		r.Overran = true
	}
	return r, err
}
