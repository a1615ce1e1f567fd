package rejection_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mcgrade/grader/internal/oracle"
	"mcgrade/grader/mc"
	"mcgrade/grader/question/questiontest"
	"mcgrade/reference"
)

func TestMain(m *testing.M) { oracle.SeedProperties(m) }

// TestAnyNumbersMakeAReport feeds all that follows the sandbox with the wildest
// results that a submission could return.
func TestAnyNumbersMakeAReport(t *testing.T) {
	const keys = "samples: 2000, check_m: true, compare: rates, draws: [uniform, exp, beta, gamma]"
	withSqueezes := squeezedQuestion(t, keys)
	free := questiontest.Set(t, "{id: q, kind: rejection, function: F, marks: 1, free_proposal: true, "+keys+", "+halfNormal.keys+"}", halfNormal.plain())
	positive := rapid.SampledFrom([]float64{5e-324, 1e-300, 1e-7, 0.001, 0.5, 1, 2, 3, 46, 1e7, 1e99, math.MaxFloat64})
	wild := rapid.OneOf(positive, rapid.SampledFrom([]float64{0, -1, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}))
	rapid.Check(t, func(t *rapid.T) {
		a := positive.Draw(t, "a")
		b := positive.Draw(t, "b")
		keep := rapid.SampledFrom([]float64{0.3, 1}).Draw(t, "keep")
		m := method{m: wild.Draw(t, "m"), keep: func(float64) float64 { return keep }}
		m.propose = rapid.SampledFrom([]func(r *mc.Rand) float64{
			(*mc.Rand).Uniform,
			func(r *mc.Rand) float64 { return r.Exp(a) },
			func(r *mc.Rand) float64 { return r.Beta(a, b) },
			func(r *mc.Rand) float64 { return r.Gamma(a, b) },
		}).Draw(t, "proposal")
		scale := rapid.OneOf(rapid.Just(1.0), wild).Draw(t, "scale")
		last := rapid.OneOf(rapid.Just(0.5), wild).Draw(t, "last")
		trials := rapid.SampledFrom([]float64{1, 1, 0, -1, 1e12}).Draw(t, "trials")
		answer := then(m.plain(), func(_ *mc.Rand, result *mc.Result) {
			for i := range result.Samples {
				result.Samples[i] *= scale
			}
			if last != 0.5 {
				result.Samples[0] = last
			}
			result.Trials *= int(trials)
		})
		level := wild.Draw(t, "squeeze")
		withF := func(r *mc.Rand, n int, _ curve) mc.Result { return answer(r, n) }
		for _, marked := range []questiontest.Marked{
			free.Mark(1, answer),
			withSqueezes.Mark(1, withF, func(float64) float64 { return level }, reference.UpperSqueeze),
		} {
			require.Less(t, marked.Credit, 1.0)
			require.NoError(t, marked.Render())
		}
	})
}
