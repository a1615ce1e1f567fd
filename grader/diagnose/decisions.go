package diagnose

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mcgrade/grader/check"
	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
)

// Decisions are the first trials of a rejection sampler, rebuilt from the log
// of its draws: each proposal, the uniform that decided it, and whether it was
// kept. U is turned so that small values are the ones kept.
type Decisions struct {
	X, U []float64
	Kept []bool
}

// replay tries the usual ways of spending two draws on a trial, and returns the
// one that reproduces the samples, or nil.
func replay(r *check.Result) *Decisions {
	log := r.Draws
	if r.Envelope == nil || r.TrialsRun == 0 || log.Total != 2*r.TrialsRun || log.Evicted != [draw.Kinds]int{} || r.Envelope.Proposal.Discrete {
		return nil
	}
	laws := make([]*dist.Law, len(log.Tallies))
	for i, t := range log.Tallies {
		if laws[i] = check.LawOf(t.Call); laws[i] == nil {
			return nil
		}
	}
	uniform := func(i int) float64 { return laws[log.Sources[i]].CDF(log.Values[i]) }
	quantile := r.Envelope.Proposal.Quantile
	readings := []func(i int) float64{
		func(i int) float64 { return quantile(uniform(i)) },
		func(i int) float64 { return quantile(1 - uniform(i)) },
	}
	if check.Same(r.Drawn, r.Envelope.Proposal) {
		readings = append([]func(int) float64{func(i int) float64 { return log.Values[i] }}, readings...)
	}
	// Enough trials to have kept a dozen, were a reading right.
	patience := 12 * r.TrialsRun / r.N
	for _, proposal := range readings {
		for slot := range 2 {
			d, kept := &Decisions{}, 0
			for i := 0; i+1 < len(log.Values) && kept < r.N && (kept > 0 || i < 2*patience); i += 2 {
				x, next := proposal(i+slot), r.Samples[kept]
				keep := math.Abs(x-next) <= 1e-9*math.Abs(next)+1e-13
				d.X, d.U, d.Kept = append(d.X, x), append(d.U, uniform(i+1-slot)), append(d.Kept, keep)
				if keep {
					kept++
				}
			}
			if kept >= 10 && float64(kept) > 0.5*r.ObservedRate()*float64(len(d.X)) {
				d.orient()
				return d
			}
		}
	}
	return nil
}

func (d *Decisions) orient() {
	lean, mean := 0.0, floats.Sum(d.U)/float64(len(d.U))
	for i, u := range d.U {
		if d.Kept[i] {
			lean += u - mean
		}
	}
	for i := 0; lean > 0 && i < len(d.U); i++ {
		d.U[i] = 1 - d.U[i]
	}
}

// constant finds the m for which every decision was U ≤ height(x)/m, if there
// is one. A rejection puts m above height/U, and an acceptance at or under it.
func (d *Decisions) constant(height func(float64) float64) (m dist.Interval, ok bool) {
	m.Hi = math.Inf(1)
	for i, x := range d.X {
		if bound := height(x) / d.U[i]; d.Kept[i] {
			m.Hi = min(m.Hi, bound)
		} else {
			m.Lo = max(m.Lo, bound)
		}
	}
	return m, m.Lo > 0 && m.Lo <= m.Hi*(1+1e-7)
}

// MInUse is the M that the code's decisions imply, whatever M it reports.
func (c *Case) MInUse() (m float64, ok bool) {
	if c.Decisions == nil {
		return 0, false
	}
	span, ok := c.Decisions.constant(c.Envelope.Ratio)
	if c.M >= span.Lo && c.M <= span.Hi*(1+1e-7) {
		return c.M, ok
	}
	return (span.Lo + span.Hi) / 2, ok
}

// acceptsWith reports whether keeping a proposal x with probability accept(x)
// explains the run: trial by trial if it could be replayed, and otherwise in
// both its samples and its rate.
func (c *Case) acceptsWith(accept func(float64) float64) bool {
	if c.Envelope == nil || c.Envelope.Proposal.Discrete {
		return false
	}
	if d := c.Decisions; d != nil {
		for i, x := range d.X {
			// The slack is for constants that were rounded.
			if p := accept(x); d.Kept[i] != (d.U[i] <= p) && !(math.Abs(d.U[i]-p) < 1e-3*p) {
				return false
			}
		}
		return true
	}
	const cells = 4000
	proposal, upTo := c.Envelope.Proposal, make([]float64, cells+2)
	for i := range cells {
		upTo[i+1] = upTo[i] + min(max(accept(proposal.Quantile((float64(i)+0.5)/cells)), 0), 1)/cells
	}
	rate := upTo[cells]
	upTo[cells+1] = rate
	return math.Abs(c.ObservedRate()/rate-1) < 5/math.Sqrt(float64(c.N)) && c.Sketch.Fits(func(x float64) float64 {
		cell, part := math.Modf(proposal.CDF(x) * cells)
		return (upTo[int(cell)]*(1-part) + upTo[int(cell)+1]*part) / rate
	})
}
