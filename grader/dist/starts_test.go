package dist_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
)

func TestTheQuickInverseIsTheQuantile(t *testing.T) {
	apart := []dist.Def{{Family: "uniform", Params: []float64{0, 1}}, {Family: "uniform", Params: []float64{5, 6}}}
	s := draw.NewStream(1)
	for _, def := range []dist.Def{
		{Family: "gamma", Params: []float64{0.3, 2}},
		{Family: "gamma", Params: []float64{3, 2}},
		{Family: "beta", Params: []float64{0.5, 0.5}},
		{Density: "abs(x - 0.31) < 0.01 ? 0 : 1 + abs(x - 0.6)", Support: dist.Interval{Lo: 0, Hi: 1}, Tolerance: 1e-4},
		{Family: "cauchy", Params: []float64{0, 1}},
		{Family: "poisson", Params: []float64{40}},
		{Family: "poisson", Params: []float64{1e7}},
		{Family: "binomial", Params: []float64{3, 0.999}},
		{Parts: apart, Weights: []float64{0.3, 0.7}},
		{Density: "exp(-x^4)", Support: dist.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}, Tolerance: 1e-4},
	} {
		law, err := def.Law()
		require.NoError(t, err)
		inverse := law.Inverse()
		for range 5000 {
			u := s.Uniform()
			x := inverse(u)
			require.Positive(t, law.Prob(x), law.Name)
			require.InDelta(t, law.CDF(law.Quantile(u)), law.CDF(x), 1e-10, law.Name)
		}
	}
}

func TestStationarySolvesTheBalanceEquations(t *testing.T) {
	// By hand, a chain of two states spends b/(a+b) of its time in the first.
	_, probs, err := dist.Stationary([][]float64{{0.9, 0.1, 0}, {0.3, 0.7, 0}, {0.5, 0, 0.5}})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{0.75, 0.25, 0}, probs, 1e-14)
	_, _, err = dist.Stationary([][]float64{{1, 0}, {0, 1}})
	require.ErrorContains(t, err, "more than one")
	_, _, err = dist.Stationary([][]float64{{0.5, 0.6}, {0.5, 0.4}})
	require.ErrorContains(t, err, "row 1")
}

func TestAMultiNormalHasItsCovariance(t *testing.T) {
	covariance := [][]float64{{4, 1, -1}, {1, 2, 0}, {-1, 0, 1}}
	law, err := dist.NewMultiNormal([]float64{1, 2, 3}, covariance)
	require.NoError(t, err)
	assert.InDelta(t, math.Sqrt(7), law.SD([]float64{1, 1, 1}), 1e-12)
	// The corner of the inverse is 2/5.
	assert.InDelta(t, 0.4, law.Mahalanobis([]float64{2, 2, 3}), 1e-12)
	s := draw.NewStream(1)
	points := mat.NewDense(100_000, 3, nil)
	for i := range 100_000 {
		points.SetRow(i, law.Sample(s.Normal))
	}
	var seen mat.SymDense
	stat.CovarianceMatrix(&seen, points, nil)
	for i, row := range covariance {
		assert.InDeltaSlice(t, row, mat.Row(nil, i, &seen), 0.07)
	}
	_, err = dist.NewMultiNormal([]float64{0, 0}, [][]float64{{1, 1.5}, {1.5, 1}})
	require.Error(t, err)
}
