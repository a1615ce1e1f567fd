package stat

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/internal/oracle"
)

func TestMain(m *testing.M) { oracle.SeedProperties(m) }

func law(t require.TestingT, family string, params ...float64) *dist.Law {
	l, err := dist.FamilyNamed(family).Law(params...)
	require.NoError(t, err)
	return l
}

func sample(l *dist.Law, n int, seed uint64) []float64 {
	s := draw.NewStream(seed)
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = l.Quantile(s.Uniform())
	}
	return xs
}

func TestTailProbabilitiesAgreeWithTheOracle(t *testing.T) {
	o := oracle.Load(t)
	for _, row := range o.DKW.Rows {
		assert.InEpsilon(t, row[2], Margin(int(row[0]), row[1]), 1e-12)
		assert.InEpsilon(t, row[1], KS(row[2]+1e-4, int(row[0]), 1e-4, 0.5).P, 1e-9)
	}
	for _, row := range o.ChiSquareUpper.Rows {
		assert.InEpsilon(t, row[2], chiSquareP(row[0], row[1])/approximationExcess, 1e-8)
		assert.InEpsilon(t, row[1], chiSquareCritical(row[0], row[2]*approximationExcess), 1e-6)
	}
	for _, row := range o.ChiSquareLower.Rows {
		// One bin out by d and another by -d make any statistic that is wanted.
		bins := Bins{make([]float64, int(row[0])), slices.Repeat([]float64{1000}, int(row[0])+1), slices.Repeat([]float64{1000}, int(row[0])+1)}
		bins.Observed[0] = 1000 + math.Sqrt(500*row[1])
		bins.Observed[1] = 1000 - math.Sqrt(500*row[1])
		v := TooGood(bins.Pearson(), bins.Freedom(), row[2]*approximationExcess)
		assert.InEpsilon(t, row[2], v.P/approximationExcess, 1e-8)
		assert.InEpsilon(t, row[1], v.Threshold, 1e-6)
	}
	for _, row := range o.Binomial.Rows {
		assert.InEpsilon(t, min(2*row[3], 2*row[4], 1), Share(int(row[2]), int(row[0]), row[1], row[1], 0.01).P, 1e-6, "%v", row)
	}
	for _, row := range o.NegativeBinomial.Rows {
		v := Rate(int(row[0]), int(row[2]), row[1], row[1], 1e-6)
		assert.InEpsilon(t, min(2*row[3], 2*row[4], 1), v.P, 1e-6, "%v", row)
		assert.Equal(t, v.Reject, math.Abs(v.Statistic-row[1]) > math.Abs(v.Threshold-row[1]), "%v", row)
	}
}

func TestStatisticsAgreeWithR(t *testing.T) {
	table, err := dist.Def{Values: []float64{1, 2, 3, 4.5}, Probs: []float64{0.2, 0.2, 0.5, 0.1}}.Law()
	require.NoError(t, err)
	laws := map[string]*dist.Law{"beta_2_5": law(t, "beta", 2, 5), "cauchy": law(t, "cauchy", 0, 1), "discrete4": table}
	for _, d := range oracle.Load(t).Datasets {
		switch d.Test {
		case "ks2":
			assert.InDelta(t, d.Want.D, Sort(d.Y).Sketch().Distance(Sort(d.X)).Size(), 1e-12)
		case "chisq_gof":
			floats.Scale(floats.Sum(d.Observed), d.Probs)
			v := Bins{make([]float64, len(d.Probs)-1), d.Observed, d.Probs}.ChiSquare(0, 0.01)
			assert.InEpsilon(t, d.Want.Stat, v.Statistic, 1e-12)
			assert.InEpsilon(t, d.Want.P, v.P/approximationExcess, 1e-10)
		default:
			assert.InDelta(t, d.Want.D, Distance(Sort(d.X), laws[d.Target]).Size(), 1e-12)
		}
	}
}

func TestSortSorts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.OneOf(rapid.Float64(), rapid.Float64Range(1, 1+1e-9))).Draw(t, "values")
		before := slices.Clone(values)
		assert.True(t, slices.Equal(slices.Sorted(slices.Values(values)), Sort(values)))
		assert.True(t, slices.Equal(before, values), "the input keeps its order")
	})
}

func TestDistanceIsExactThoughItPrunes(t *testing.T) {
	laws := []*dist.Law{law(t, "normal", 0, 1), law(t, "normal", 0.05, 1), law(t, "geometric", 0.2), law(t, "poisson", 4), law(t, "exponential", 1)}
	rapid.Check(t, func(t *rapid.T) {
		from := laws[rapid.IntRange(0, 4).Draw(t, "from")]
		against := laws[rapid.IntRange(0, 4).Draw(t, "against")]
		s := Sort(sample(from, rapid.IntRange(1, 1500).Draw(t, "n"), rapid.Uint64().Draw(t, "seed")))
		want := 0.0
		n := float64(len(s))
		for i, x := range s {
			want = max(want, float64(i+1)/n-against.CDF(x), against.Below(x)-float64(i)/n)
		}
		assert.InDelta(t, want, Distance(s, against).Size(), 1e-12)
	})
}

func TestEveryBinExpectsEnough(t *testing.T) {
	for _, l := range []*dist.Law{law(t, "cauchy", 0, 1), law(t, "geometric", 0.9), law(t, "bernoulli", 0.97), law(t, "binomial", 3, 0.99), law(t, "poisson", 300)} {
		bins := Bin(Sort(sample(l, 20_000, 1)), l)
		assert.Positive(t, bins.Freedom(), l.Name)
		assert.GreaterOrEqual(t, floats.Min(bins.Expected), 499.99, l.Name)
		assert.InDelta(t, 20_000, floats.Sum(bins.Observed), 0, l.Name)
	}
}

func TestRepeatLimitsAtTheUsualSize(t *testing.T) {
	ties := Ties{n: 200_000}
	assert.InDelta(t, 22, ties.Repeated(1.2e-9).Threshold, 0)
	assert.InDelta(t, 3, ties.Piled(1.2e-9).Threshold, 0)
}

func TestTransformDecidesOnlyForMonotoneMaps(t *testing.T) {
	const n = 200_000
	target := law(t, "uniform", 0, 1)
	for name, c := range map[string]struct {
		f               func(u float64) float64
		decides, reject bool
	}{
		"rising":               {func(u float64) float64 { return u }, true, false},
		"falling":              {func(u float64) float64 { return 1 - u }, true, false},
		"within the tolerance": {func(u float64) float64 { return u * (1 - 0.9e-4) }, true, false},
		"just past it":         {func(u float64) float64 { return u * (1 - 1.5e-4) }, true, true},
		"rotated":              {func(u float64) float64 { return math.Mod(u+0.001, 1) }, false, false},
		"from the low bits":    {func(u float64) float64 { return math.Mod(u*n, 1) }, false, false},
	} {
		s := draw.NewStream(1)
		values := make([]float64, n)
		again := s
		for i := range values {
			values[i] = c.f(s.Uniform())
		}
		v, _, ok := Transform(values, again.Uniform, target, 1e-4, 1e-9)
		assert.Equal(t, c.decides, ok, name)
		assert.Equal(t, c.reject, v.Reject, name)
	}
}
