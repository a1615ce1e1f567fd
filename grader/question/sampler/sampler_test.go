package sampler_test

import (
	"math"
	"testing"

	"mcgrade/grader/call"
	"mcgrade/grader/mc"
	"mcgrade/grader/question/questiontest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func each(sample func(r *mc.Rand) float64) func(*mc.Rand, int) []float64 {
	return func(r *mc.Rand, n int) []float64 {
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = sample(r)
		}
		return xs
	}
}

func TestWhatEachWayOfAnsweringEarns(t *testing.T) {
	inverted := each(func(r *mc.Rand) float64 { return math.Sqrt(r.Uniform()) })
	q := questiontest.Set(t, `{id: q, kind: sampler, function: F, marks: 1, samples: 20000, partial_credit: 0.4,
		target: {family: beta, a: 2, b: 1}, draws_per_sample: 1}`, inverted)
	for way, c := range map[string]struct {
		sample  func(r *mc.Rand) float64
		credit  float64
		forfeit bool
	}{
		"1-U":              {sample: func(r *mc.Rand) float64 { return math.Sqrt(1 - r.Uniform()) }, credit: 1},
		"another route":    {sample: func(r *mc.Rand) float64 { return max(r.Uniform(), r.Uniform()) }, credit: 0.4},
		"another law":      {sample: (*mc.Rand).Uniform},
		"a forbidden draw": {sample: func(r *mc.Rand) float64 { return r.Beta(2, 1) }, forfeit: true},
	} {
		marked := q.Mark(1, each(c.sample))
		assert.InDelta(t, c.credit, marked.Credit, 0, way)
		assert.Equal(t, c.forfeit, marked.Verdicts[0].Forfeit, way)
	}
}

func TestOnlyRowsHaveViews(t *testing.T) {
	_, err := questiontest.Load(`{id: q, kind: sampler, function: F, marks: 1, target: reference, mistakes: [{view: max(x), hint: no}]}`)
	require.ErrorContains(t, err, "only rows have views")
	q, err := questiontest.Load(`{id: q, kind: sampler, function: F, marks: 1, views: [max(x)]}`)
	require.NoError(t, err)
	assert.Equal(t, call.Matrix, q.Functions()[0].Out[0].Type)
}
