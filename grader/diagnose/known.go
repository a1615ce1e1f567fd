package diagnose

import (
	"math"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

func declared(m spec.Mistake) finding { return &report.Diagnosis{Kind: m.Text, Text: m.Text} }

func (c *Case) knownMistake() finding {
	for _, m := range c.Case.Mistakes {
		if !m.Remark && c.shows(m) {
			return declared(m)
		}
	}
	return nil
}

// Remarks are the spec's comments that apply to a case whose samples were right.
func (c *Case) Remarks() []string {
	var remarks []string
	for _, m := range c.Case.Mistakes {
		if m.Remark && c.Distributed && c.shows(m) {
			remarks = append(remarks, m.Text)
		}
	}
	return remarks
}

func (c *Case) shows(m spec.Mistake) bool {
	// In a case where a mistake happens to be harmless, it is not what lost the mark.
	return (m.Samples == nil || !c.Distributed && c.Sketch.Fits(m.Samples.CDF) && !c.fitsTarget()) &&
		(m.Accepts == nil || c.Failed(check.Rate, check.KS, check.ChiSquare) && c.acceptsWith(m.Accepts)) &&
		(m.Proposal == nil || check.Same(c.Drawn, m.Proposal)) &&
		(m.M == nil || check.Close(c.M, *m.M, 1e-4))
}

// Formula explains the wrong values of a formula. got[i] is its value in cases[i].
func Formula(q *spec.Question, cases []*spec.Case, got, want []float64) []report.Diagnosis {
	always := func(predict func(i int) float64) bool {
		for i := range got {
			if !check.Close(got[i], predict(i), q.Tolerance.Formula) {
				return false
			}
		}
		return true
	}
	if always(func(i int) float64 { return want[i] }) {
		return nil
	}
	for k, m := range cases[0].Mistakes {
		if always(func(i int) float64 { return *cases[i].Mistakes[k].Returns }) {
			return []report.Diagnosis{*declared(m)}
		}
	}
	var f finding
	last := len(got) - 1
	switch offset, factor := got[last]-want[last], got[last]/want[last]; {
	case len(got) < 3: // too few for a pattern to mean anything
	case always(func(int) float64 { return got[0] }):
		f = found("parameter ignored", "the value is %s whatever the arguments are", check.Figure(got[0]))
	case always(func(i int) float64 { return 1 - want[i] }):
		f = found("complement", "every value is 1 minus the right one")
	case always(func(i int) float64 { return want[i] + offset }):
		f = found("constant offset", "every value is out by %s, so a constant term is wrong", check.Figure(offset))
	case always(func(i int) float64 { return want[i] * factor }):
		f = found("constant factor", "every value is %.7g times the right one, so a constant factor is wrong", factor)
	default:
		for k, name := range q.Params {
			if always(func(i int) float64 { return want[i] * cases[i].Args[k] }) || always(func(i int) float64 { return want[i] / cases[i].Args[k] }) {
				f = found("factor of a parameter", "every value is out by a factor of %s", name)
			}
		}
	}
	if f == nil {
		return nil
	}
	return []report.Diagnosis{*f}
}

// Squeeze recognises the spec's known mistakes in a pair of squeezes.
func Squeeze(c *spec.Case, s *check.Squeezes) []report.Diagnosis {
	matches := func(known func(float64) float64, values []float64) bool {
		peak := slices.Max(s.F)
		for i := 0; known != nil && i < len(values); i += 50 {
			// No trial can see the part of a squeeze that is below 0.
			if !(math.Abs(max(known(s.X[i]), 0)-max(values[i], 0)) <= 2e-3*peak) {
				return false
			}
		}
		return true
	}
	var causes []report.Diagnosis
	for _, m := range c.Mistakes {
		if matches(m.Lower, s.Lower) && matches(m.Upper, s.Upper) {
			causes = append(causes, *declared(m))
		}
	}
	return causes
}
