package figure_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mcgrade"
	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/draw"
	"mcgrade/grader/figure"
	"mcgrade/grader/internal/oracle"
	"mcgrade/grader/mc"
	"mcgrade/grader/page"
	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

func TestMain(m *testing.M) { oracle.SeedProperties(m) }

// TestAnyNumbersMakeAReport feeds all that follows the sandbox with the wildest
// results that a submission could return.
func TestAnyNumbersMakeAReport(t *testing.T) {
	specs, _, err := spec.Load(mcgrade.Course, "")
	require.NoError(t, err)
	questions := slices.DeleteFunc(specs.Questions(), func(q *spec.Question) bool { return !q.Kind.Sampled() })
	positive := rapid.SampledFrom([]float64{5e-324, 1e-300, 1e-7, 0.001, 0.5, 1, 2, 3, 46, 1e7, 1e99, math.MaxFloat64})
	wild := rapid.OneOf(positive, rapid.SampledFrom([]float64{0, -1, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}))
	const n = 2000
	rapid.Check(t, func(t *rapid.T) {
		q := rapid.SampledFrom(questions).Draw(t, "question")
		run := check.Run{Question: q, Case: rapid.SampledFrom(q.Cases).Draw(t, "case"), N: n, Seed: 1}
		meter := draw.NewMeter(1, func() {})
		r, a, b := (*mc.Rand)(draw.Wrap(meter)), positive.Draw(t, "a"), positive.Draw(t, "b")
		allowed := rapid.SampledFrom(run.Case.Draws).Draw(t, "draw")
		propose := map[draw.Kind]func() float64{
			draw.Uniform: r.Uniform, draw.Exp: func() float64 { return r.Exp(a) },
			draw.Beta: func() float64 { return r.Beta(a, b) }, draw.Gamma: func() float64 { return r.Gamma(a, b) },
		}[allowed.Kind]
		keep, scale := rapid.SampledFrom([]float64{0.3, 1}).Draw(t, "keep"), rapid.OneOf(rapid.Just(1.0), wild).Draw(t, "scale")
		for ; len(run.Samples) < n; run.Trials++ {
			if y := propose(); q.Kind != spec.Rejection || r.Uniform() <= keep {
				run.Samples = append(run.Samples, y*scale)
			}
		}
		if rapid.Bool().Draw(t, "outlier") {
			run.Samples[n-1] = wild.Draw(t, "value")
		}
		run.Trials = rapid.SampledFrom([]int{run.Trials, run.Trials, 0, -n, n, 1 << 53}).Draw(t, "trials")
		run.Length, run.SecondLength, run.Second, run.M, run.Draws = n, n, run.Samples, wild.Draw(t, "m"), meter.Record
		run.Calls = rapid.SampledFrom([]int{0, n, 1 << 40}).Draw(t, "calls")
		var figures []report.Figure
		if q.Squeezes != nil {
			s := check.SqueezeGrid(q.Squeezes, run.Case)
			s.Lower, s.Upper = slices.Repeat([]float64{wild.Draw(t, "lower")}, len(s.X)), slices.Repeat([]float64{wild.Draw(t, "upper")}, len(s.X))
			run.Squeezes, figures = s, append(figures, figure.Squeezes(run.Case, s))
			require.Less(t, check.Squeeze(q.Squeezes, run.Case, s).Credit, 1.0)
		}

		c := diagnose.Examine(check.Sampler(run))
		require.Less(t, c.Credit, 1.0)
		marked := &report.Report{Questions: []report.Question{{
			Checks: c.Checks, Diagnoses: diagnose.Causes([]*diagnose.Case{c}), Panels: []report.Panel{{Figures: append(figures, figure.Sampler(c)...)}},
		}}}
		_, err := marked.JSON()
		require.NoError(t, err)
		_, err = page.Student(marked)
		require.NoError(t, err)
	})
}
