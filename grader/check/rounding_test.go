package check

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/draw"
	"mcgrade/grader/mc"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
)

func TestRoundingCostsNothingButCoarserErrorsDo(t *testing.T) {
	const (
		tenths = "{values: [0, 0.1, 0.3], probs: [1/3, 1/3, 1/3]}"
		poles  = "{family: beta, a: 0.26, b: 0.26}"
		offset = "{family: normal, mu: 1e6, sigma: 0.01}"
	)
	tenth := func(r *mc.Rand) float64 { return []float64{1, 2, 4}[int(3*r.Uniform())] * 0.1 }
	for name, c := range map[string]struct {
		target string
		sample func(r *mc.Rand) float64
		fails  string
	}{
		"atoms by arithmetic": {tenths, func(r *mc.Rand) float64 { return tenth(r) - 0.1 }, ""},
		"atoms missed":        {tenths, func(r *mc.Rand) float64 { return tenth(r) - 0.1 + 1e-12 }, Support},
		"a pole at 1":         {poles, func(r *mc.Rand) float64 { return r.Beta(0.26, 0.26) }, ""},
		"exact zeros": {poles, func(r *mc.Rand) float64 {
			x, y := r.Gamma(0.26, 1), r.Gamma(0.26, 1)
			return 1 - y/(x+y)
		}, ""},
		"through a float32": {poles, func(r *mc.Rand) float64 { return float64(float32(r.Beta(0.26, 0.26))) }, Repeats},
		"a large offset":    {offset, func(r *mc.Rand) float64 { return r.Normal(1e6, 0.01) }, ""},
		"rounded to cents":  {offset, func(r *mc.Rand) float64 { return math.Round(100*r.Normal(1e6, 0.01)) / 100 }, KS},
		"underflow":         {"{family: gamma, shape: 0.015, rate: 1}", func(r *mc.Rand) float64 { return r.Gamma(1.015, 1) * math.Pow(r.Uniform(), 1/0.015) }, ""},
	} {
		text := "version: 1\nquestions: [{id: q, kind: sampler, function: F, marks: 1, draws: [uniform, normal, beta, gamma], target: " + c.target + "}]"
		specs, _, err := spec.Load(fstest.MapFS{"specs/a.yaml": {Data: []byte(text)}}, "")
		require.NoError(t, err, name)
		q := specs.Questions()[0]
		for seed := range uint64(3) {
			meter, out := draw.NewMeter(seed, func() {}), sandbox.Outcome{Length: q.N}
			for range q.N {
				out.Samples = append(out.Samples, c.sample((*mc.Rand)(draw.Wrap(meter))))
			}
			out.Draws = meter.Record
			result := Sampler(Run{Question: q, Case: q.Cases[0], N: q.N, Seed: seed, Outcome: out})
			assert.True(t, result.Credit == 1 && c.fails == "" || result.Failed(c.fails), "%s: %+v", name, result.Checks)
		}
	}
}
