package question

import (
	"fmt"
	"slices"

	"mcgrade/grader/report"
)

// A Chart sets a figure from several cases side by side, each beside its ideal.
type Chart struct{ Title, Axis, Ideal string }

// A Bar is one case's part of a chart.
type Bar struct {
	Chart    Chart
	Question string
	// Within names it among its own question's cases, and Across among other questions'.
	Within, Across string
	Value, Ideal   float64
}

// Charts draws together the bars that share a chart.
func Charts(bars []Bar) []report.Figure {
	var figures []report.Figure
	for len(bars) > 0 {
		elsewhere := func(b Bar) bool { return b.Chart != bars[0].Chart }
		figures = append(figures, chart(slices.DeleteFunc(slices.Clone(bars), elsewhere)))
		bars = slices.DeleteFunc(slices.Clone(bars), func(b Bar) bool { return !elsewhere(b) })
	}
	return figures
}

func chart(bars []Bar) report.Figure {
	about := bars[0].Chart
	f := report.Figure{Title: about.Title, YLabel: about.Axis}
	yours := report.Series{Label: "yours", Role: report.Bars, Width: 0.6}
	ideal := report.Series{Label: about.Ideal, Role: report.TruthMarks}
	oneQuestion := bars[0].Question == bars[len(bars)-1].Question
	for i, b := range bars {
		name := b.Across
		if oneQuestion && b.Within != "" {
			name = b.Within
		}
		f.Categories = append(f.Categories, name)
		f.Caption += fmt.Sprintf("%s: %.3f against %.3f. ", name, b.Value, b.Ideal)
		yours.Add(float64(i), b.Value)
		ideal.Add(float64(i), b.Ideal)
	}
	f.Series = []report.Series{yours, ideal}
	return f
}
