package diagnose

import (
	"math"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/draw"
	"mcgrade/grader/spec"
)

func (c *Case) wrongProposal() finding {
	if c.Question.Kind != spec.Rejection || c.Drawn == nil || !c.Failed(check.Proposal) {
		return nil
	}
	asked := c.Case.Envelope.Proposal
	for _, t := range c.Draws.Tallies {
		asScale := draw.Call{Kind: t.Kind, A: t.A, B: 1 / t.B}
		if t.Kind == draw.Exp {
			asScale = draw.Call{Kind: t.Kind, A: 1 / t.A}
		}
		if (t.Kind == draw.Exp || t.Kind == draw.Gamma) && check.Same(check.LawOf(t.Call), c.Drawn) && check.Same(check.LawOf(asScale), asked) {
			return found("rate used as scale", "the proposals are drawn with 1 over the rate; r.%s takes the rate itself", t.Kind)
		}
	}
	return found("another proposal", "the proposals come from %s, where the question asks for %s", c.Drawn.Name, asked.Name)
}

// envelope explains a sampler whose test has the right form and the wrong M.
func (c *Case) envelope() finding {
	if c.Envelope == nil {
		return nil
	}
	m, ok := c.MInUse()
	if !ok {
		m = c.M
		ok = m > 0 && c.acceptsWith(func(x float64) float64 { return c.Envelope.Ratio(x) / m })
	}
	bounds := check.BoundsOf(c.Envelope, c.Question.Tolerance)
	span, short := c.Envelope.Shortfall(m)
	switch {
	case ok && m < bounds.LeastM && short:
		return found("envelope below the target", "your test works as if M = %.4g, which leaves M*g below f on %s, so too few samples fall there; f/g reaches %s",
			m, check.Span(span), check.Figure(c.Envelope.Best))
	case ok && m > bounds.MostM && c.Distributed:
		return found("M larger than need be", "your test works as if M = %.4g, where %s would do, so it rejects more than it must", m, check.Figure(c.Envelope.Best))
	}
	return nil
}

func (c *Case) wrongTest() finding {
	if c.Question.Kind != spec.Rejection {
		return nil
	}
	e := c.Envelope
	switch {
	case c.Trials == c.N && c.Sketch.Fits(c.Case.Envelope.Proposal.CDF):
		return found("nothing rejected", "the samples are the proposals as they come, with none rejected")
	case c.Trials > c.N && c.Draws.Total == c.Trials:
		return found("one draw a trial", "each trial makes one draw; the decision needs a uniform of its own, independent of the proposal")
	case e == nil:
		return nil
	case c.acceptsWith(func(x float64) float64 { return 1 - e.Ratio(x)/c.M }):
		return found("test reversed", "the proposals that are kept are the ones that should be rejected; keep one when U <= f/(M*g)")
	}
	if _, sound := c.MInUse(); sound || c.Decisions == nil {
		return nil
	}
	if _, ok := c.Decisions.constant(e.Target.Prob); ok {
		return found("proposal density left out", "proposals are kept in proportion to f alone; the test must divide by g too: U <= f/(M*g)")
	}
	if _, ok := c.Decisions.constant(func(x float64) float64 { return 1 / e.Ratio(x) }); ok {
		return found("ratio upside down", "proposals are kept in proportion to g/f, where it should be f/g")
	}
	return nil
}

func (c *Case) cutBySqueezes() finding {
	s := c.Squeezes
	if s == nil {
		return nil
	}
	lower, upper := s.Breaches()
	// Between the points of the grid, a squeeze is as good as straight.
	squeezed := func(x float64) float64 {
		i, _ := slices.BinarySearch(s.X, x)
		i = min(max(i, 1), len(s.X)-1)
		t := (x - s.X[i-1]) / (s.X[i] - s.X[i-1])
		at := func(values []float64) float64 { return values[i-1]*(1-t) + values[i]*t }
		return max(at(s.Lower), min(at(s.Upper), at(s.F))) / (c.Envelope.Best * at(s.G))
	}
	switch {
	case lower == nil && upper == nil || !c.acceptsWith(squeezed):
		return nil
	case upper != nil:
		return found("upper squeeze below f", "%s is below f on %s, so good proposals are rejected there without asking f; mend %s first",
			c.Question.Squeezes.Functions[1], check.Span(s.Span(upper, c.Envelope.Proposal)), c.Question.Squeezes.ID)
	}
	return found("lower squeeze above f", "%s is above f on %s, so bad proposals are kept there without asking f; mend %s first",
		c.Question.Squeezes.Functions[0], check.Span(s.Span(lower, c.Envelope.Proposal)), c.Question.Squeezes.ID)
}

func (c *Case) miscounted() finding {
	switch {
	case c.Question.Kind != spec.Rejection:
		return nil
	case c.TrialsRun == c.N && c.Failed(check.Rate, check.Proposal):
		return found("nothing rejected", "by your count no trial was rejected; the question asks for proposals that are each kept or rejected")
	case !c.Failed(check.Trials):
		return nil
	case c.Trials == 0:
		return found("Trials not set", "Trials is 0; add 1 to it for every proposal")
	case c.TrialsRun == c.Trials+c.N:
		return found("acceptances not counted", "Trials is short by exactly n, so it counts only the rejections")
	case c.TrialsRun > 0:
		return found("Trials off by one", "the draws show %d trials, not %d", c.TrialsRun, c.Trials)
	case c.Trials == c.N && c.Draws.Total > 2*c.N:
		return found("rejections not counted", "Trials equals n, so it counts only the proposals that were kept")
	case c.Trials == c.Draws.Total:
		return found("draws counted as trials", "Trials equals the number of draws; a trial is a proposal together with its decision")
	}
	return found("Trials does not match the draws", "the draws do not divide evenly among %d trials; count each trial as you make it, and make all its draws even when the first settles it", c.Trials)
}

func (c *Case) misreportedM() finding {
	m, ok := c.MInUse()
	switch {
	case !ok || !c.Failed(check.M) || m == c.M:
		return nil
	case math.Abs(c.M*m-1) < 0.005:
		return found("1/M reported", "the M in your result is the acceptance rate; your test uses its reciprocal, %.4g", m)
	}
	return found("reported M not the one in use", "your result says M = %s, but your test works as if M = %.4g", check.Figure(c.M), m)
}

// technique explains right samples that were made by another route.
func (c *Case) technique() finding {
	switch {
	case c.Failed(check.Draws) && c.Question.Kind == spec.Pair:
		return found("pair not from one uniform", "x and y do not share their uniform; draw U once and use both U and 1-U")
	case c.Failed(check.Draws):
		return found("another route", "the distribution is right, but the question asks for a direct transform of exactly %d draw a sample", c.Question.DrawsPerSample)
	case c.Failed(check.Antithetic):
		return found("pair not antithetic", "x and y each have the right distribution, but y is not made from 1-U")
	case !c.Failed(check.Calls) || c.TrialsRun == 0:
		return nil
	case c.Calls == c.SetupCalls:
		return found("f not used", "the f that is passed in is never called in a trial; use it in place of your own density")
	case c.Calls >= c.TrialsRun:
		return found("squeezes not used", "f is called in every trial; test the squeezes first, and call f only between them")
	case c.Squeezes == nil:
		return nil
	}
	share := float64(c.Calls-c.SetupCalls) / float64(c.TrialsRun)
	near := func(s check.Squeezes) bool { return math.Abs(s.Gap(c.Envelope.Best)-share) < 0.01 }
	noLower, noUpper := *c.Squeezes, *c.Squeezes
	noLower.Lower, noUpper.Upper = make([]float64, len(noLower.X)), slices.Repeat([]float64{math.Inf(1)}, len(noUpper.X))
	switch {
	case near(*c.Squeezes) && share > c.Question.Squeezes.Tolerance.Gap:
		return found("gap too wide", "the squeezes are used properly but are too far apart; tighten them")
	case near(noLower) && !near(noUpper):
		return found("lower squeeze not used", "f is called whenever a point is under the upper squeeze; under the lower one, accept at once")
	case near(noUpper) && !near(noLower):
		return found("upper squeeze not used", "f is called whenever a point is over the lower squeeze; over the upper one, reject at once")
	}
	return nil
}
