package squeeze

import (
	"fmt"
	"slices"

	"mcgrade/grader/report"
)

// figure shows both squeezes about f.
func (s *Squeezes) figure() report.Figure {
	const mostBreaches = 8
	p := s.Points
	ceiling := 1.5 * slices.Max(p.F)
	graph := func(values []float64) func(float64) float64 {
		return func(x float64) float64 {
			i, _ := slices.BinarySearch(p.X, x)
			return min(max(values[min(i, len(values)-1)], 0), ceiling)
		}
	}
	lo, hi := report.Bulk(s.Envelope.Proposal.Quantile)
	xs := report.Evenly(160, lo, hi)
	f := report.Figure{Title: "Squeezes", XLabel: "x", YLabel: "density", Caption: "f must run between the two squeezes.", Series: []report.Series{
		report.Trace("f", report.Truth, xs, graph(p.F)),
		report.Trace("upper", report.Above, xs, graph(s.Upper)),
		report.Trace("lower", report.Below, xs, graph(s.Lower)),
	}}
	shade := func(name, label string, own []float64, breaches []Breach, bottom, top []float64) {
		if slices.ContainsFunc(own, func(y float64) bool { return y > ceiling }) {
			f.Caption += fmt.Sprintf(" The %s one goes above %.3g, and is drawn flat where it does.", name, ceiling)
		}
		for _, b := range breaches[:min(len(breaches), mostBreaches)] {
			f.Series = append(f.Series, report.Region(label, report.Evenly(40, p.X[b.From], p.X[b.To]), graph(bottom), graph(top)))
			label = "" // once in the legend is enough
		}
	}
	lower, upper := s.Breaches()
	shade("lower", "lower too high", s.Lower, lower, p.F, s.Lower)
	shade("upper", "upper too low", s.Upper, upper, s.Upper, p.F)
	return f
}
