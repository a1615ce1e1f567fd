package mc_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/dist"
	"mcgrade/grader/mc"
	"mcgrade/grader/stat"
)

// A family is the kit's density, CDF and quantile, with some parameters to try them at.
type family struct {
	density, cdf, quantile func(x, a, b float64) float64
	params                 [][2]float64
}

func ofOne(f func(x, a float64) float64) func(x, a, b float64) float64 {
	return func(x, a, _ float64) float64 { return f(x, a) }
}

func ofSize(f func(x float64, size int, p float64) float64) func(x, a, b float64) float64 {
	return func(x, size, p float64) float64 { return f(x, int(size), p) }
}

var (
	shapes    = [][2]float64{{0.5, 2}, {1, 1}, {3, 0.7}, {45.5, 10}}
	locations = [][2]float64{{0, 1}, {-3, 0.25}}
	chances   = [][2]float64{{0.03}, {0.7}}
	freedoms  = [][2]float64{{1}, {2.5}, {30}, {1000}}
)

var families = map[string]family{
	"uniform":     {mc.UniformPDF, mc.UniformCDF, mc.UniformQuantile, locations},
	"exponential": {ofOne(mc.ExpPDF), ofOne(mc.ExpCDF), ofOne(mc.ExpQuantile), shapes},
	"normal":      {mc.NormalPDF, mc.NormalCDF, mc.NormalQuantile, locations},
	"lognormal":   {mc.LogNormalPDF, mc.LogNormalCDF, mc.LogNormalQuantile, locations},
	"gamma":       {mc.GammaPDF, mc.GammaCDF, mc.GammaQuantile, shapes},
	"beta":        {mc.BetaPDF, mc.BetaCDF, mc.BetaQuantile, shapes},
	"chisquare":   {ofOne(mc.ChiSquarePDF), ofOne(mc.ChiSquareCDF), ofOne(mc.ChiSquareQuantile), freedoms},
	"t":           {ofOne(mc.TPDF), ofOne(mc.TCDF), ofOne(mc.TQuantile), freedoms},
	"weibull":     {mc.WeibullPDF, mc.WeibullCDF, mc.WeibullQuantile, shapes},
	"pareto":      {mc.ParetoPDF, mc.ParetoCDF, mc.ParetoQuantile, shapes},
	"laplace":     {mc.LaplacePDF, mc.LaplaceCDF, mc.LaplaceQuantile, locations},
	"logistic":    {mc.LogisticPDF, mc.LogisticCDF, mc.LogisticQuantile, locations},
	"cauchy":      {mc.CauchyPDF, mc.CauchyCDF, mc.CauchyQuantile, locations},
	"bernoulli":   {ofOne(mc.BernoulliPMF), ofOne(mc.BernoulliCDF), ofOne(mc.BernoulliQuantile), chances},
	"binomial":    {ofSize(mc.BinomialPMF), ofSize(mc.BinomialCDF), ofSize(mc.BinomialQuantile), [][2]float64{{5, 0.4}, {4000, 0.02}}},
	"poisson":     {ofOne(mc.PoissonPMF), ofOne(mc.PoissonCDF), ofOne(mc.PoissonQuantile), freedoms},
	"geometric":   {ofOne(mc.GeometricPMF), ofOne(mc.GeometricCDF), ofOne(mc.GeometricQuantile), chances},
	"negbinomial": {mc.NegBinomialPMF, mc.NegBinomialCDF, mc.NegBinomialQuantile, [][2]float64{{2.5, 0.4}, {40, 0.9}}},
}

// The grader's laws come from gonum, and share no code with the kit.
func TestEveryFamilyAgreesWithTheGraders(t *testing.T) {
	for _, named := range dist.Families {
		f, inKit := families[named.Name]
		require.True(t, inKit, named.Name)
		for _, p := range f.params {
			law, err := named.Law(p[0], p[1])
			require.NoError(t, err)
			for _, u := range []float64{1e-6, 0.004, 0.21, 0.52, 0.9, 0.9993} {
				x := law.Quantile(u)
				assert.InDelta(t, x, f.quantile(u, p[0], p[1]), 1e-6*math.Abs(x), "%s at %v", law.Name, u)
				assert.InEpsilon(t, law.CDF(x), f.cdf(x, p[0], p[1]), 1e-8, "%s at %v", law.Name, x)
				assert.InEpsilon(t, law.Prob(x), f.density(x, p[0], p[1]), 1e-8, "%s at %v", law.Name, x)
			}
			assert.InDelta(t, 0, f.cdf(math.Inf(-1), p[0], p[1]), 0, law.Name)
			assert.InDelta(t, 1, f.cdf(math.Inf(1), p[0], p[1]), 0, law.Name)
			assert.InDelta(t, 0, f.density(law.Min-1, p[0], p[1]), 0, law.Name)
			assert.True(t, f.quantile(0, p[0], p[1]) == law.Min && f.quantile(1, p[0], p[1]) == law.Max, law.Name)
		}
	}
}

// R 4.2: qnorm(1e-100), qt(0.975, 9), qt(1e-12, 3), qbinom(0.5, 1, 0.5).
func TestFarQuantilesAreRs(t *testing.T) {
	assert.InEpsilon(t, -21.273453560965319, mc.NormalQuantile(1e-100, 0, 1), 1e-12)
	assert.InEpsilon(t, 2.2621571627982049, mc.TQuantile(0.975, 9), 1e-12)
	assert.InEpsilon(t, -10331.108244292489, mc.TQuantile(1e-12, 3), 1e-10)
	assert.Zero(t, mc.BinomialQuantile(0.5, 1, 0.5))
}

func TestCountsFollowTheirLaws(t *testing.T) {
	const n = 200_000
	r := mc.NewRand(1)
	try := func(law *dist.Law, draw func() int) {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(draw())
		}
		assert.Less(t, stat.Distance(stat.Sort(values), law).Size(), stat.Margin(n, 1e-4), law.Name)
	}
	try(dist.Indexes(7), func() int { return r.Index(7) })
	for _, lambda := range []float64{0.2, 16, 17.5, 3000} {
		law, err := dist.FamilyNamed("poisson").Law(lambda)
		require.NoError(t, err)
		try(law, func() int { return r.Poisson(lambda) })
	}
	for size, p := range map[int]float64{1: 0.3, 17: 0.9, 40: 0.02, 10_000: 0.5} {
		law, err := dist.FamilyNamed("binomial").Law(float64(size), p)
		require.NoError(t, err)
		try(law, func() int { return r.Binomial(size, p) })
	}
	assert.Equal(t, []int{0, 0, 0, 99}, []int{r.Index(1), r.Poisson(0), r.Binomial(99, 0), r.Binomial(99, 1)})
}
