package check

import (
	"fmt"
	"math"

	"mcgrade/grader/dist"
	"mcgrade/grader/spec"
)

const squeezePoints = 20_000

// Squeezes are a student's two functions, on points that each stand for an
// equal share of the proposals.
type Squeezes struct {
	X, F, G      []float64
	Lower, Upper []float64
	tolerance    float64
}

// SqueezeGrid returns the points at which a case's squeezes are to be
// evaluated. The caller fills in Lower and Upper.
func SqueezeGrid(q *spec.Question, c *spec.Case) *Squeezes {
	s := &Squeezes{tolerance: q.Tolerance.Distribution}
	for i := range squeezePoints {
		x := c.Envelope.Proposal.Quantile((float64(i) + 0.5) / squeezePoints)
		s.X, s.F, s.G = append(s.X, x), append(s.F, c.Target.Prob(x)), append(s.G, c.Envelope.Proposal.Prob(x))
	}
	return s
}

// Gap is the share of trials that the squeezes leave to f, under an envelope m·g.
func (s *Squeezes) Gap(m float64) float64 {
	sum := 0.0
	for i, g := range s.G {
		// A comparison with NaN is false, which decides nothing.
		top, bottom := 1.0, 0.0
		if s.Upper[i] < m*g {
			top = max(s.Upper[i]/(m*g), 0)
		}
		if s.Lower[i] > 0 {
			bottom = s.Lower[i] / (m * g)
		}
		sum += max(top-bottom, 0)
	}
	return sum / float64(len(s.G))
}

// A Breach is where a squeeze is on the wrong side of f.
type Breach struct {
	From, To int // the unbroken run of points round the worst
	Worst    int
	By       float64
}

// Breaches returns where the lower and the upper squeeze cross f, or nil.
func (s *Squeezes) Breaches() (lower, upper *Breach) {
	return s.breach(s.Lower, 1), s.breach(s.Upper, -1)
}

// breach looks for values on the given side of f. The slack for rounding is
// relative, so that it can misplace no more mass than the tolerance.
func (s *Squeezes) breach(values []float64, side float64) *Breach {
	excess := func(i int) float64 {
		if math.IsNaN(values[i]) {
			return math.Inf(1)
		}
		return side * (values[i] - s.F[i])
	}
	crosses := func(i int) bool { return excess(i) > s.tolerance*s.F[i]+1e-9*s.G[i] }
	var b *Breach
	for i := range values {
		if crosses(i) && (b == nil || excess(i) > b.By) {
			b = &Breach{i, i, i, excess(i)}
		}
	}
	for b != nil && b.From > 0 && excess(b.From-1) > 0 {
		b.From--
	}
	for b != nil && b.To < len(values)-1 && excess(b.To+1) > 0 {
		b.To++
	}
	return b
}

// Span is the stretch of x that a breach covers.
func (s *Squeezes) Span(b *Breach, support *dist.Law) dist.Interval {
	span := dist.Interval{Lo: s.X[b.From], Hi: s.X[b.To]}
	if b.From == 0 {
		span.Lo = support.Min
	}
	if b.To == len(s.X)-1 {
		span.Hi = support.Max
	}
	return span
}

// isDensity reports whether values are f itself over most of the target's mass.
func (s *Squeezes) isDensity(values []float64) bool {
	same, all := 0.0, 0.0
	for i, f := range s.F {
		if all += f / s.G[i]; math.Abs(values[i]-f) <= 1e-9*f {
			same += f / s.G[i]
		}
	}
	return same > 0.9*all
}

// Squeeze judges a pair of squeezes.
func Squeeze(q *spec.Question, c *spec.Case, s *Squeezes) Verdict {
	var v Verdict
	side := func(name, function, right, wrong string, values []float64, b *Breach) bool {
		expected := fmt.Sprintf("%s to lie %s the density, without being it", function, right)
		switch {
		case b != nil && math.IsNaN(values[b.Worst]):
			return v.require(name, false, expected, "it is NaN at x = "+Figure(s.X[b.Worst]))
		case b != nil:
			return v.require(name, false, expected, fmt.Sprintf("it is %s it on %s; worst at x = %.3g, by %.3g", wrong, Span(s.Span(b, c.Envelope.Proposal)), s.X[b.Worst], b.By))
		case s.isDensity(values):
			return v.require(name, false, expected, "it is the density itself, which saves nothing")
		}
		return v.require(name, true, expected, fmt.Sprintf("it does, at all of %d points", len(values)))
	}
	lower, upper := s.Breaches()
	lowerOK := side(Lower, q.Functions[0], "below", "above", s.Lower, lower)
	upperOK := side(Upper, q.Functions[1], "above", "below", s.Upper, upper)
	if !lowerOK || !upperOK {
		return v
	}
	gap := s.Gap(c.Envelope.Best)
	v.Credit = q.PartialCredit
	if v.require(Gap, gap <= q.Tolerance.Gap+1.0/squeezePoints, "a gap that leaves f to at most "+Percent(q.Tolerance.Gap)+" of the trials", "it leaves f to "+Percent(gap)) {
		v.Credit = 1
	}
	return v
}
