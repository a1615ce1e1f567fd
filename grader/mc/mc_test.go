package mc_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"mcgrade/grader/internal/oracle"
	"mcgrade/grader/mc"
)

func Example() {
	r := mc.NewRand(1)
	heads := 0
	for range 1000 {
		if r.Uniform() < 0.5 {
			heads++
		}
	}
	fmt.Println(heads > 450 && heads < 550)
	// Output: true
}

func TestDrawsFollowTheirLaws(t *testing.T) {
	const n = 200_000
	r := mc.NewRand(1)
	type law struct {
		draw   func() float64
		cdf    func(float64) float64
		lo, hi float64
	}
	inf := math.Inf(1)
	laws := map[string]law{
		"uniform": {r.Uniform, distuv.UnitUniform.CDF, 0, 1},
		"exp":     {func() float64 { return r.Exp(2.5) }, distuv.Exponential{Rate: 2.5}.CDF, 0, inf},
		"normal":  {func() float64 { return r.Normal(3, 2) }, distuv.Normal{Mu: 3, Sigma: 2}.CDF, -inf, inf},
	}
	for _, p := range [][2]float64{{0.05, 1}, {0.5, 0.5}, {1, 3}, {2, 2}, {3, 0.7}, {45.5, 10}} {
		a := p[0]
		b := p[1]
		laws[fmt.Sprint("gamma", p)] = law{func() float64 { return r.Gamma(a, b) }, distuv.Gamma{Alpha: a, Beta: b}.CDF, 0, inf}
		laws[fmt.Sprint("beta", p)] = law{func() float64 { return r.Beta(a, b) }, distuv.Beta{Alpha: a, Beta: b}.CDF, 0, 1}
	}
	for name, l := range laws {
		*r = *mc.NewRand(1)
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = l.draw()
		}
		slices.Sort(xs)
		assert.True(t, xs[0] > l.lo && xs[n-1] < l.hi, "%s touches the edge of its support", name)
		worst := 0.0
		for i := 0; i < n; i += 50 {
			worst = max(worst, math.Abs(l.cdf(xs[i])-float64(i)/n))
		}
		assert.Less(t, worst, 0.005, name) // the DKW margin at 1e-4
	}
}

func TestTinyShapesStayInsideTheSupport(t *testing.T) {
	r := mc.NewRand(1)
	for range 10_000 {
		x := r.Beta(0.001, 0.001)
		require.True(t, x > 0 && x < 1, x)
		require.Positive(t, r.Gamma(0.001, 1e6))
	}
}

func TestDensitiesAgreeWithGonum(t *testing.T) {
	shapes := []float64{0.3, 1, 2, 2.5, 5, 14, 46, 700}
	for _, a := range shapes {
		for _, b := range shapes {
			for _, x := range []float64{1e-9, 0.01, 0.2, 0.5, 0.93, 1 - 1e-9} {
				beta := distuv.Beta{Alpha: a, Beta: b}.Prob(x)
				gamma := distuv.Gamma{Alpha: a, Beta: b}.Prob(5 * x)
				assert.InDelta(t, beta, mc.BetaPDF(x, a, b), 1e-10*beta+1e-300, "beta %v %v %v", x, a, b)
				assert.InDelta(t, gamma, mc.GammaPDF(5*x, a, b), 1e-10*gamma+1e-300, "gamma %v %v %v", x, a, b)
			}
			assert.InEpsilon(t, distuv.Normal{Mu: a, Sigma: b}.Prob(a+3*b), mc.NormalPDF(a+3*b, a, b), 1e-12)
		}
	}
}

func TestDensitiesAtTheEdgesAreRs(t *testing.T) {
	inf := math.Inf(1)
	for i, pair := range [][2]float64{
		{mc.BetaPDF(0, 2, 5), 0}, {mc.BetaPDF(1, 2, 5), 0}, {mc.BetaPDF(0, 1, 3), 3}, {mc.BetaPDF(1, 2.5, 1), 2.5},
		{mc.BetaPDF(0, 0.5, 2), inf}, {mc.BetaPDF(1, 2, 0.5), inf}, {mc.BetaPDF(-0.1, 1, 1), 0}, {mc.BetaPDF(1.1, 1, 1), 0},
		{mc.GammaPDF(0, 1, 4), 4}, {mc.GammaPDF(0, 2, 4), 0}, {mc.GammaPDF(0, 0.5, 4), inf}, {mc.GammaPDF(-1, 1, 1), 0}, {mc.GammaPDF(inf, 2, 1), 0},
		{mc.NormalPDF(inf, 0, 1), 0}, {mc.NormalCDF(-inf, 0, 1), 0}, {mc.NormalCDF(inf, 0, 1), 1},
	} {
		assert.True(t, pair[0] == pair[1] || math.Abs(pair[0]-pair[1]) < 1e-13, "row %d: got %v, want %v", i, pair[0], pair[1])
	}
}

func TestAgainstTheOracle(t *testing.T) {
	targets := oracle.Load(t).Targets
	for _, row := range targets["halfnormal"].Rows {
		assert.InEpsilon(t, row[2], 2*mc.NormalCDF(-row[0], 0, 1), 1e-12)
	}
	for name, density := range map[string]func(float64) float64{
		"beta_2_5":    func(x float64) float64 { return mc.BetaPDF(x, 2, 5) },
		"gamma_46_11": func(x float64) float64 { return mc.GammaPDF(x, 46, 11) },
	} {
		require.NotEmpty(t, targets[name].Rows)
		for _, row := range targets[name].Rows {
			assert.InEpsilon(t, row[1], quad.Fixed(density, 0, row[0], 200, nil, 0), 1e-10, name)
		}
	}
}

func TestImpossibleParametersPanic(t *testing.T) {
	r := mc.NewRand(1)
	assert.PanicsWithValue(t, "mc: Exp needs a finite rate above 0", func() { r.Exp(0) })
	assert.Panics(t, func() { r.Gamma(math.NaN(), 1) })
	assert.Panics(t, func() { r.Beta(1, -1) })
	assert.Panics(t, func() { r.Normal(0, 0) })
	assert.Panics(t, func() { r.Normal(0, 0) }, "nor is it let through the second time")
	assert.Panics(t, func() { mc.BetaPDF(0.5, 0, 0) })
}
