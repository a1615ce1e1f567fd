// Package figure reduces a run to the few hundred numbers that its plots need.
package figure

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/report"
	"mcgrade/grader/stat"
)

// A truth is what samples are drawn against: the target, or the reference's sample.
type truth struct {
	name          string
	cdf, quantile func(float64) float64
	density       func(float64) float64 // nil if only the CDF is known
	atoms         []float64             // nil if continuous
	check         string                // the check whose threshold is the band
}

const mostAtoms = 150

func truthOf(r *check.Result) truth {
	if law := r.Case.Target; law != nil {
		t := truth{name: "target", cdf: law.CDF, quantile: law.Quantile, density: law.Prob, check: check.KS}
		if law.Discrete {
			t.atoms = law.Atoms(0.002, mostAtoms+1)
		}
		return t
	}
	k := r.Reference.Sketch
	share := func(i int) float64 { return float64(k.UpTo[i]) / float64(k.N) }
	t := truth{name: "model answer", check: check.KSReference}
	t.quantile = func(p float64) float64 {
		return k.X[sort.Search(len(k.X)-1, func(i int) bool { return share(i) >= p })]
	}
	t.cdf = func(x float64) float64 {
		i := sort.Search(len(k.X), func(i int) bool { return k.X[i] > x })
		if i == 0 || i == len(k.X) {
			return float64(min(i, 1))
		}
		return share(i-1) + float64(k.Below[i]-k.UpTo[i-1])/float64(k.N)*(x-k.X[i-1])/(k.X[i]-k.X[i-1])
	}
	if !k.Continuous() {
		t.atoms = k.X
	}
	return t
}

// Sampler returns the figures for one case, or nil if it has no samples to show.
func Sampler(c *diagnose.Case) []report.Figure {
	if c.Sorted == nil || math.Max(-c.Sorted[0], c.Sorted.Max()) > 1e100 {
		return nil
	}
	t := truthOf(c.Result)
	shape := histogram
	if t.atoms != nil && len(t.atoms) <= mostAtoms {
		shape = masses
	}
	figures := []report.Figure{shape(c.Sorted, t), quantiles(c.Sorted, t), difference(c.Result, t)}
	if c.Envelope != nil && !c.Envelope.Target.Discrete {
		figures = append(figures, envelope(c))
		if c.Decisions != nil && c.Credit < 1 {
			figures = append(figures, acceptance(c))
		}
	}
	return figures
}

// bulk is the range worth plotting: nearly everything, short of a heavy tail.
func bulk(quantile func(float64) float64) (lo, hi float64) {
	reach := 3.5 * (quantile(0.75) - quantile(0.25))
	return max(quantile(0.0005), quantile(0.25)-reach), min(quantile(0.9995), quantile(0.75)+reach)
}

func trace(label string, role report.Role, xs []float64, f func(float64) float64) report.Series {
	s := report.Series{Label: label, Role: role}
	for _, x := range xs {
		if y := f(x); math.Abs(y) < 1e100 {
			s.X, s.Y = append(s.X, x), append(s.Y, y)
		}
	}
	return s
}

func evenly(count int, lo, hi float64) []float64 { return floats.Span(make([]float64, count), lo, hi) }

func histogram(s stat.Sorted, t truth) report.Figure {
	const bins = 36
	lo, hi := bulk(t.quantile)
	sampleLo, sampleHi := bulk(s.Quantile)
	// Wrong samples widen the picture, but not until the target vanishes.
	lo, hi = max(min(lo, sampleLo), lo-(hi-lo)), min(max(hi, sampleHi), hi+(hi-lo))
	width := (hi - lo) / bins
	if t.atoms != nil && t.atoms[1]-t.atoms[0] == 1 {
		// Each bin must hold the same number of whole values.
		lo, width = math.Floor(lo)-0.5, math.Ceil(width)
		hi = lo + bins*width
	}
	centres := evenly(bins, lo+width/2, hi-width/2)
	average := func(cdf func(float64) float64) func(float64) float64 {
		return func(x float64) float64 { return (cdf(x+width/2) - cdf(x-width/2)) / width }
	}
	bars, curve := trace("yours", report.Bars, centres, average(s.CDF)), trace(t.name, report.Truth, centres, average(t.cdf))
	bars.Width = width
	if t.density != nil && t.atoms == nil {
		curve = trace(t.name, report.Truth, evenly(90, lo+width/8, hi-width/8), t.density)
	}
	f := report.Figure{Title: "Histogram", XLabel: "x", YLabel: "density", Series: []report.Series{bars, curve}, Caption: "The bars should follow the line."}
	if outside := 1 - s.CDF(hi) + float64(s.Below(lo))/float64(len(s)); outside > 0.005 {
		f.Caption += fmt.Sprintf(" %.1f%% of your samples lie outside the picture.", 100*outside)
	}
	return f
}

func masses(s stat.Sorted, t truth) report.Figure {
	values := slices.Clone(t.atoms)
	// An impossible value gets a bar too, if it is common.
	for _, p := range evenly(100, 0.005, 0.995) {
		if x := s.Quantile(p); s.UpTo(x)-s.Below(x) > len(s)/100 {
			values = append(values, x)
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	jump := func(cdf func(float64) float64) func(float64) float64 {
		return func(x float64) float64 { return cdf(x) - cdf(math.Nextafter(x, math.Inf(-1))) }
	}
	bars := trace("yours", report.Bars, values, jump(s.CDF))
	bars.Width = max(values[len(values)-1]-values[0], 1)
	for i := 1; i < len(values); i++ {
		bars.Width = min(bars.Width, 0.7*(values[i]-values[i-1]))
	}
	return report.Figure{
		Title: "Frequencies", XLabel: "x", YLabel: "probability", Caption: "Each bar should reach its cross.",
		Series: []report.Series{bars, trace(t.name, report.TruthMarks, values, jump(t.cdf))},
	}
}

func quantiles(s stat.Sorted, t truth) report.Figure {
	points := report.Series{Label: "yours", Role: report.Points}
	for _, p := range evenly(25, 0.02, 0.98) {
		if x, y := t.quantile(p), s.Quantile(p); len(points.X) == 0 || x != points.X[len(points.X)-1] || y != points.Y[len(points.Y)-1] {
			points.X, points.Y = append(points.X, x), append(points.Y, y)
		}
	}
	ends := []float64{points.X[0], points.X[len(points.X)-1]}
	return report.Figure{
		Title: "Q-Q plot", XLabel: t.name + " quantile", YLabel: "your quantile", Caption: "From 2% to 98%, the points should lie on the line.",
		Series: []report.Series{{Label: "equal", Role: report.Truth, X: ends, Y: ends}, points},
	}
}

func difference(r *check.Result, t truth) report.Figure {
	shares := evenly(101, 0.0001, 0.9999)
	f := report.Figure{
		Title: "CDF difference", XLabel: "share of the " + t.name, YLabel: "your CDF minus its CDF",
		Series: []report.Series{trace("yours", report.Curve, shares, func(p float64) float64 {
			x := t.quantile(p)
			return r.Sorted.CDF(x) - t.cdf(x)
		})},
		Caption: "The curve must stay between the dashed lines.",
	}
	band := stat.KS(0, r.N, r.Question.Tolerance.Distribution, check.Alpha(r.Question)).Threshold
	if i := slices.IndexFunc(r.Checks, func(c report.Check) bool { return c.Name == t.check }); i >= 0 {
		band = r.Checks[i].Threshold
	}
	f.Series = append(f.Series,
		report.Series{Label: "allowed", Role: report.Limit, X: []float64{0, 1}, Y: []float64{band, band}},
		report.Series{Role: report.Limit, X: []float64{0, 1}, Y: []float64{-band, -band}})
	return f
}
