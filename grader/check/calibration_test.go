package check

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"mcgrade/grader/draw"
	"mcgrade/grader/mc"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
	"mcgrade/reference"
)

var (
	calibrationSeeds = flag.Int("seeds", 150, "how many seeds to calibrate on")
	calibrationN     = flag.Int("n", 20_000, "the sample size to calibrate at")
)

// The tolerances are as small as a spec may set, so that they hide no excess of failures.
const calibrationSpec = `
version: 1
tolerance: {distribution: 1e-6, missed_mass: 1e-6, excess: 1e-6}
questions:
  - {id: cauchy, kind: sampler, function: Cauchy, marks: 1, target: {family: cauchy, location: 0, scale: 1}}
  - {id: table, kind: sampler, function: Discrete, marks: 1, target: {values: [1, 2, 3, 4.5], probs: [0.2, 0.2, 0.5, 0.1]}}
  - {id: coin, kind: sampler, function: Coin, marks: 1, target: {family: bernoulli, p: 0.3}}
  - {id: squeezes, kind: squeeze, lower: L, upper: U, marks: 1, target: &f {family: beta, a: 2, b: 5}, proposal: &g {family: uniform, min: 0, max: 1}}
  - {id: ear, kind: rejection, function: BetaEAR, marks: 1, target: *f, proposal: *g, squeezes: squeezes}
`

// natively runs a correct sampler as the sandbox would, but quicker.
func natively(q *spec.Question, n int, seed uint64) Run {
	meter := draw.NewMeter(seed, func() {})
	r, out := (*mc.Rand)(draw.Wrap(meter)), sandbox.Outcome{Length: n}
	switch q.Functions[0] {
	case "Cauchy":
		out.Samples = reference.Cauchy(r, n)
	case "Discrete":
		out.Samples = reference.Discrete(r, n)
	case "Coin":
		for range n {
			out.Samples = append(out.Samples, math.Floor(r.Uniform()+0.3))
		}
	case "BetaEAR":
		result := reference.BetaEAR(r, n, func(x float64) float64 { out.Calls++; return mc.BetaPDF(x, 2, 5) })
		out.Samples, out.Trials, out.M = result.Samples, result.Trials, result.M
	}
	out.Draws = meter.Record
	return Run{Question: q, Case: q.Cases[0], N: n, Seed: seed, Outcome: out}
}

// TestCalibration raises alpha until failures can be seen, and counts those of
// correct samplers. With -v it prints the table in docs/method.md.
func TestCalibration(t *testing.T) {
	specs, _, err := spec.Load(fstest.MapFS{"specs/c.yaml": {Data: []byte(calibrationSpec)}}, "")
	require.NoError(t, err)
	type key struct {
		check string
		alpha float64
	}
	alphas := []float64{0.05, 0.001}
	made, failed := map[key]float64{}, map[key]float64{}
	for _, q := range specs.Questions() {
		for seed := uint64(0); q.Kind.Sampled() && seed < uint64(*calibrationSeeds); seed++ {
			run, other := natively(q, *calibrationN, 2*seed), natively(q, *calibrationN, 2*seed+1)
			run.Reference = &Reference{Sketch: new(Sampler(other).Sketch)}
			if q.Squeezes != nil {
				run.Squeezes = SqueezeGrid(q.Squeezes, run.Case)
				for _, x := range run.Squeezes.X {
					run.Squeezes.Lower = append(run.Squeezes.Lower, reference.LowerSqueeze(x))
					run.Squeezes.Upper = append(run.Squeezes.Upper, reference.UpperSqueeze(x))
				}
			}
			for _, alpha := range alphas {
				q.Alpha *= alpha / Alpha(q)
				tests := 0
				for _, c := range Sampler(run).Checks {
					if c.Evidence == nil {
						require.True(t, c.Passed, "%+v", c)
						continue
					}
					tests++
					if made[key{c.Name, alpha}]++; !c.Passed {
						failed[key{c.Name, alpha}]++
					}
				}
				require.LessOrEqual(t, 2*float64(tests)*Alpha(q), q.Alpha*(1+1e-9), "the tests of a case overspend its share")
			}
		}
	}
	names := map[string]bool{}
	for k, count := range made {
		names[k.check] = true
		tooMany := distuv.Binomial{N: count, P: k.alpha}.Survival(failed[k] - 1)
		assert.Greater(t, tooMany, 1e-4, "%s failed %v of %v at alpha %v", k.check, failed[k], count, k.alpha)
	}
	assert.ElementsMatch(t, []string{KS, KSReference, ChiSquare, TooGood, Transform, LowerTail, UpperTail, Outliers, Repeats, Order, Rate, Calls}, slices.Collect(maps.Keys(names)))
	for _, name := range slices.Sorted(maps.Keys(names)) {
		row := fmt.Sprintf("| %s | %.0f |", name, made[key{name, alphas[0]}])
		for _, alpha := range alphas {
			row += fmt.Sprintf(" %.4f |", failed[key{name, alpha}]/made[key{name, alpha}])
		}
		t.Log(row)
	}
}
