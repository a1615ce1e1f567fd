package figure

import (
	"fmt"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

func envelope(c *diagnose.Case) report.Figure {
	e := c.Envelope
	m, replayed := c.MInUse()
	caption := fmt.Sprintf("Replaying your decisions shows M = %.4g; the best is %.4g.", m, e.Best)
	switch {
	case replayed:
	case c.Question.CheckM && c.M > 0 && c.M < 1e9:
		m, caption = c.M, fmt.Sprintf("You report M = %.4g; the best is %.4g.", c.M, e.Best)
	default:
		m = min(e.Best, 1e9)
		caption = fmt.Sprintf("Drawn with the best M, %.4g, as yours could not be read from your decisions.", m)
	}
	lo, hi := bulk(e.Target.Quantile)
	cover := func(x float64) float64 { return m * e.Proposal.Prob(x) }
	xs := evenly(90, lo, hi)
	f := report.Figure{Title: "Envelope", FromZero: true, XLabel: "x", YLabel: "density", Caption: caption, Series: []report.Series{
		trace("f", report.Truth, xs, e.Target.Prob), trace("M g", report.Above, xs, cover),
	}}
	if span, short := e.Shortfall(m); short && e.Missed(m) > c.Question.Tolerance.MissedMass {
		f.Caption += fmt.Sprintf(" M g is below f on %s, missing %s of the mass.", check.Span(span), check.Percent(e.Missed(m)))
		if max(span.Lo, lo) < min(span.Hi, hi) {
			f.Series = append(f.Series, region("shortfall", evenly(60, max(span.Lo, lo), min(span.Hi, hi)), cover, e.Target.Prob))
		}
	}
	return f
}

// region outlines the area in which top is above bottom.
func region(label string, xs []float64, bottom, top func(float64) float64) report.Series {
	s := trace(label, report.Fault, xs, top)
	back := trace("", report.Fault, xs, func(x float64) float64 { return min(bottom(x), top(x)) })
	slices.Reverse(back.X)
	slices.Reverse(back.Y)
	s.X, s.Y = append(s.X, back.X...), append(s.Y, back.Y...)
	return s
}

func acceptance(c *diagnose.Case) report.Figure {
	const bins, fewest = 24, 20
	e, d := c.Envelope, c.Decisions
	lo, hi := bulk(e.Target.Quantile)
	var trials, kept, sum [bins]float64
	for i, x := range d.X {
		if bin := int((x - lo) / (hi - lo) * bins); x >= lo && x < hi && bin < bins {
			trials[bin], sum[bin] = trials[bin]+1, sum[bin]+x
			if d.Kept[i] {
				kept[bin]++
			}
		}
	}
	yours := report.Series{Label: "yours", Role: report.Points}
	for bin, count := range trials {
		if count >= fewest {
			yours.X, yours.Y = append(yours.X, sum[bin]/count), append(yours.Y, kept[bin]/count)
		}
	}
	return report.Figure{
		Title: "Acceptance curve", FromZero: true, XLabel: "proposal", YLabel: "share kept",
		Caption: fmt.Sprintf("What your first %d trials kept, against f / (M g) with the best M.", len(d.X)),
		Series:  []report.Series{trace("best", report.Truth, evenly(90, lo, hi), func(x float64) float64 { return e.Ratio(x) / e.Best }), yours},
	}
}

// Squeezes shows both squeezes about f.
func Squeezes(c *spec.Case, s *check.Squeezes) report.Figure {
	ceiling := 1.15 * slices.Max(s.F)
	at := func(values []float64) func(float64) float64 {
		return func(x float64) float64 {
			i, _ := slices.BinarySearch(s.X, x)
			return min(max(values[min(i, len(values)-1)], 0), ceiling)
		}
	}
	lo, hi := bulk(c.Envelope.Proposal.Quantile)
	xs := evenly(160, lo, hi)
	f := report.Figure{Title: "Squeezes", XLabel: "x", YLabel: "density", Caption: "f must run between the two squeezes.", Series: []report.Series{
		trace("f", report.Truth, xs, at(s.F)), trace("upper", report.Above, xs, at(s.Upper)), trace("lower", report.Below, xs, at(s.Lower)),
	}}
	lower, upper := s.Breaches()
	if lower != nil {
		f.Series = append(f.Series, region("lower too high", evenly(60, s.X[lower.From], s.X[lower.To]), at(s.F), at(s.Lower)))
	}
	if upper != nil {
		f.Series = append(f.Series, region("upper too low", evenly(60, s.X[upper.From], s.X[upper.To]), at(s.Upper), at(s.F)))
	}
	return f
}

// A Rate is one case's acceptance rate, for comparing with others.
type Rate struct {
	Question *spec.Question
	Case     *spec.Case
	Observed float64
}

// Comparisons charts together the rates of questions that share a title to compare under.
func Comparisons(rates []Rate) []report.Figure {
	var titles []string
	groups := map[string][]Rate{}
	for _, r := range rates {
		if title := r.Question.Compare; title != "" {
			if groups[title] = append(groups[title], r); len(groups[title]) == 1 {
				titles = append(titles, title)
			}
		}
	}
	figures := make([]report.Figure, len(titles))
	for i, title := range titles {
		figures[i] = comparison(title, groups[title])
	}
	return figures
}

func comparison(title string, rates []Rate) report.Figure {
	f := report.Figure{Title: title, YLabel: "acceptance rate"}
	yours, best := report.Series{Label: "yours", Role: report.Bars, Width: 0.6}, report.Series{Label: "1 / best M", Role: report.TruthMarks}
	oneQuestion := rates[0].Question == rates[len(rates)-1].Question
	for i, r := range rates {
		name := r.Case.Name
		switch target := r.Case.Target; {
		case !oneQuestion || name == "":
			name = r.Case.Envelope.Proposal.Name
		case len(r.Case.Args) > 1 && r.Case.TargetDef.Truncate != nil:
			name = fmt.Sprintf("[%.4g, %.4g]", target.Min, target.Max)
		}
		f.Categories = append(f.Categories, name)
		f.Caption += fmt.Sprintf("%s: %.3f against %.3f. ", name, r.Observed, 1/r.Case.Envelope.Best)
		yours.X, yours.Y = append(yours.X, float64(i)), append(yours.Y, r.Observed)
		best.X, best.Y = append(best.X, float64(i)), append(best.Y, 1/r.Case.Envelope.Best)
	}
	f.Series = []report.Series{yours, best}
	return f
}
