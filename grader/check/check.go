// Package check turns the numbers that a function produced into verdicts. It
// runs nothing and prints nothing.
package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/dist"
	"mcgrade/grader/report"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
	"mcgrade/grader/stat"
)

// The names of the checks, as reports give them.
const (
	Method      = "method"
	Support     = "support"
	KS          = "ks"
	KSReference = "ks-reference"
	ChiSquare   = "chi-square"
	Transform   = "transform"
	LowerTail   = "lower-tail"
	UpperTail   = "upper-tail"
	Outliers    = "outliers"
	Repeats     = "repeats"
	Order       = "order"
	TooGood     = "too-good"
	Draws       = "draws"
	Antithetic  = "antithetic"
	Proposal    = "proposal"
	Trials      = "trials"
	Rate        = "acceptance-rate"
	M           = "m"
	Calls       = "calls-of-f"
	Value       = "value"
	Lower       = "lower-squeeze"
	Upper       = "upper-squeeze"
	Gap         = "gap"
)

// Alpha is the chance with which one test of one case may fail a correct answer.
func Alpha(q *spec.Question) float64 {
	// A sample meets at most 14 tests. A case may be judged on its full n or on
	// a reduced one, and a pair has two samples.
	tests := 14.0 * 2
	if q.Kind == spec.Pair {
		tests *= 2
	}
	return q.Alpha / tests
}

// A Reference is what the model answer gave in one case.
type Reference struct {
	Value  float64      `json:"value,omitempty"`
	Sketch *stat.Sketch `json:"sketch,omitempty"`
	Rate   float64      `json:"rate,omitempty"`
}

// A Run is one call of a sampler, with all that is needed to judge it.
type Run struct {
	Question *spec.Question
	Case     *spec.Case
	N        int
	Seed     uint64
	sandbox.Outcome
	Reference *Reference // nil while the reference itself is being checked
	Squeezes  *Squeezes  // the student's own, if the question uses them and they ran
}

// A Verdict is the checks of one case, and the share of its marks that they earn.
type Verdict struct {
	Checks []report.Check
	Credit float64
}

// Failed reports whether any of the named checks was made and failed.
func (v *Verdict) Failed(names ...string) bool {
	return slices.ContainsFunc(v.Checks, func(c report.Check) bool { return !c.Passed && slices.Contains(names, c.Name) })
}

func (v *Verdict) require(name string, passed bool, expected, observed string) bool {
	v.Checks = append(v.Checks, report.Check{Name: name, Passed: passed, Expected: expected, Observed: observed})
	return passed
}

func (v *Verdict) allPassed() bool {
	return !slices.ContainsFunc(v.Checks, func(c report.Check) bool { return !c.Passed })
}

// A Result is the verdict on a run, with what was learnt on the way to it.
type Result struct {
	Run
	Verdict
	// Distributed is set if the samples are a fair sample of the target.
	Distributed bool

	// These are set if there were n finite samples.
	Sorted stat.Sorted
	Sketch stat.Sketch
	Ties   stat.Ties
	// Misplaced is where a monotone map from U is furthest out, if that is too far.
	Misplaced *stat.Gap

	// These are set for a rejection sampler, as far as they could be told.
	Drawn     *dist.Law      // the law of the draws that became samples
	Envelope  *dist.Envelope // that of the proposal it is held to
	TrialsRun int            // confirmed by the draws, whatever was reported
}

// Sampler judges a run of a sampler, a pair sampler or a rejection sampler.
func Sampler(run Run) *Result {
	r := &Result{Run: run}
	if r.Sorted = r.prepare(r.Samples, r.Length); r.Sorted != nil {
		r.Sketch, r.Ties = r.Sorted.Sketch(), r.Sorted.Ties()
	}
	if !r.method() {
		return r
	}
	if r.Question.Kind == spec.Pair {
		r.pairDistribution()
	} else {
		r.distribution("", r.Samples, r.Length, r.Sorted)
	}
	r.Distributed = r.allPassed()
	if r.Sorted != nil {
		r.drawsPerSample()
		if r.Question.Kind == spec.Pair && r.Distributed {
			r.antithetic()
		}
		if r.Question.Kind == spec.Rejection {
			r.efficiency()
		}
	}
	if r.allPassed() {
		r.Credit = 1
	} else if r.Distributed {
		r.Credit = r.Question.PartialCredit
	}
	return r
}

// test records a statistical test.
func (r *Result) test(name string, v stat.Verdict, expected, observed string) {
	r.require(name, !v.Reject, expected, observed)
	r.Checks[len(r.Checks)-1].Evidence = &report.Evidence{
		Statistic: v.Statistic, Threshold: v.Threshold, PValue: v.P, Alpha: Alpha(r.Question), N: r.N,
	}
}

// NotFinite reports whether x is NaN or infinite.
func NotFinite(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }

// Figure writes a number to the precision at which people compare them.
func Figure(x float64) string {
	if math.Abs(x) >= 1e4 && math.Abs(x) < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 5, 64)
}

// Percent writes a share as a percentage.
func Percent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }

// Span writes an interval to three figures, or as many more as tell its ends apart.
func Span(i dist.Interval) string {
	for digits := 3; ; digits++ {
		if lo, hi := fmt.Sprintf("%.*g", digits, i.Lo), fmt.Sprintf("%.*g", digits, i.Hi); lo != hi || digits > 8 {
			return strings.ReplaceAll("("+lo+", "+hi+")", "+Inf", "Inf")
		}
	}
}
