package dist_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/dist"
	"mcgrade/grader/dist/formula"
	"mcgrade/grader/internal/oracle"
)

var inf = math.Inf(1)

func family(name string, params ...float64) dist.Def { return dist.Def{Family: name, Params: params} }

func cut(d dist.Def, lo, hi float64) dist.Def {
	d.Truncate = &dist.Interval{Lo: lo, Hi: hi}
	return d
}

func density(source string, lo, hi float64) dist.Def {
	return dist.Def{Density: source, Support: dist.Interval{Lo: lo, Hi: hi}, Tolerance: 1e-4}
}

func build(t *testing.T, d dist.Def) *dist.Law {
	t.Helper()
	law, err := d.Law()
	require.NoError(t, err)
	return law
}

// named gives the laws by the oracle's names for them.
func named() map[string]dist.Def {
	normal := family("normal", 0, 1)
	defs := map[string]dist.Def{
		"discrete4": {Values: []float64{1, 2, 3, 4.5}, Probs: []float64{0.2, 0.2, 0.5, 0.1}},
		"geometric": family("geometric", 1.0/3), "cauchy": family("cauchy", 0, 1), "gamma_46_11": family("gamma", 46, 11),
		"beta_3_2": family("beta", 3, 2), "beta_2_5": family("beta", 2, 5), "halfnormal": cut(normal, 0, inf),
		"truncnorm_0_1_-1_1": cut(normal, -1, 1), "truncnorm_0_1_-3_3": cut(normal, -3, 3), "truncnorm_0_1_2_4": cut(normal, 2, 4),
		"truncnorm_0_1_8_9": cut(normal, 8, 9), "truncnorm_5_2_0_3": cut(family("normal", 5, 2), 0, 3),
		"1/x^2 on x>=1": family("pareto", 1, 1),
	}
	for _, a := range []float64{0, 0.5, 1, 5, 20, 100} {
		d := density("1 / (a*(cos(x) + 1) + x^2)", 1, inf)
		d.Vars = formula.Vars{"a": {Number: a}}
		defs[fmt.Sprint("q7_a", a)] = d
	}
	return defs
}

func TestTargetsAgreeWithTheOracleIntoTheFarTails(t *testing.T) {
	for name, table := range oracle.Load(t).Targets {
		law := build(t, named()[name])
		relative := 1e-6
		if strings.HasPrefix(name, "q7") {
			relative = 1e-5
		}
		for _, row := range table.Rows {
			assert.InDelta(t, row[1], law.CDF(row[0]), relative*row[1], "%s: cdf(%v)", name, row[0])
			assert.InDelta(t, row[2], law.Survival(row[0]), relative*row[2], "%s: sf(%v)", name, row[0])
		}
	}
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	return x
}

func TestEveryFamilyAgreesWithR(t *testing.T) {
	data, err := os.ReadFile("testdata/families.csv")
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, row := range rows {
		def := family(row[0])
		for p := range strings.FieldsSeq(row[1]) {
			def.Params = append(def.Params, number(t, p))
		}
		law := build(t, def)
		x := number(t, row[2])
		for i, got := range []float64{law.Prob(x), law.CDF(x), law.Survival(x)} {
			assert.InDelta(t, number(t, row[3+i]), got, 1e-8*number(t, row[3+i]), "%v, column %d", row, 3+i)
		}
		for _, p := range []float64{1e-6, 0.05, 0.5, 0.77, 1 - 1e-6} {
			q := law.Quantile(p)
			assert.True(t, law.Below(q) <= p+1e-9 && law.CDF(q) >= p-1e-9, "%s: quantile(%v) = %v", law.Name, p, q)
		}
		seen[row[0]] = true
	}
	assert.Len(t, seen, len(dist.Families))
}

func TestBestConstantsAgreeWithTheOracle(t *testing.T) {
	families := map[string]string{"U": "uniform", "Exp": "exponential", "Beta": "beta", "Gamma": "gamma"}
	for _, row := range oracle.Load(t).Rejection.Rows {
		target := strings.Trim(string(row[0]), `"`)
		proposal := strings.Trim(string(row[1]), `"`)
		def, known := named()[proposal]
		if name, params, _ := strings.Cut(strings.ReplaceAll(proposal, "rate ", ""), "("); !known {
			def = family(families[name])
			for p := range strings.SplitSeq(strings.TrimSuffix(params, ")"), ",") {
				def.Params = append(def.Params, number(t, p))
			}
		}
		e := dist.NewEnvelope(build(t, named()[target]), build(t, def))
		assert.InEpsilon(t, number(t, string(row[2])), e.Best, 1e-6, "%s under %s", target, proposal)
	}
}

func TestBestConstantsSurviveTailsThatUnderflow(t *testing.T) {
	mass := func(source string) dist.Def {
		return dist.Def{Mass: source, Support: dist.Interval{Lo: 1, Hi: inf}}
	}
	for _, c := range []struct {
		target, proposal dist.Def
		want, within     float64
	}{
		{density("exp(-x) * sin(x)^2", 0, inf), family("exponential", 1), 2.5, 1e-6},
		{density("1000 * exp(-x) * sin(x)^2", 0, inf), density("exp(-x)", 0, inf), 2.5, 1e-6},
		{family("normal", 0, 1), density("exp(-abs(x))", -inf, inf), math.Sqrt(2 * math.E / math.Pi), 1e-6},
		{density("x^45 * exp(-11*x)", 0, inf), family("gamma", 46, 11), 1, 1e-6},
		{family("geometric", 0.001), mass("0.9995^x"), 2, 1e-6},
		// Here f/g only approaches its supremum, as x/(x+1) does 1.
		{mass("x / (x+1) * 0.5^x"), family("geometric", 0.5), 1 / (2 - 2*math.Ln2), 0.003},
	} {
		e := dist.NewEnvelope(build(t, c.target), build(t, c.proposal))
		assert.InEpsilon(t, c.want, e.Best, c.within, "%s under %s", e.Target.Name, e.Proposal.Name)
	}
}

func TestMissedMassHasItsClosedForm(t *testing.T) {
	// f/g = 5(1-x)³ exceeds m below x = 1 - cbrt(m/5), where the miss is F(x) - m·G(x).
	f := build(t, family("beta", 2, 5))
	g := build(t, family("beta", 2, 2))
	e := dist.NewEnvelope(f, g)
	for _, m := range []float64{2.4576, 4.5, 4.851495} {
		x := 1 - math.Cbrt(m/5)
		assert.InEpsilon(t, f.CDF(x)-m*g.CDF(x), e.Missed(m), 1e-3)
		span, found := e.Shortfall(m)
		assert.True(t, found)
		assert.InDelta(t, x, span.Hi, 0.002)
	}
	assert.InEpsilon(t, 1e-4, e.Missed(e.Least(1e-4)), 1e-3)
}

func TestFormulasMatchTheFamiliesTheyDescribe(t *testing.T) {
	mass := func(source string, lo float64) dist.Def {
		return dist.Def{Mass: source, Support: dist.Interval{Lo: lo, Hi: inf}}
	}
	mixture := func(w float64, a, b dist.Def) dist.Def {
		return dist.Def{Parts: []dist.Def{a, b}, Weights: []float64{w, 1 - w}}
	}
	for _, pair := range [][2]dist.Def{
		{density("x^45 * exp(-11*x)", 0, inf), family("gamma", 46, 11)},
		{density("exp(-x^2/2)", -inf, inf), family("normal", 0, 1)},
		{density("exp(-(x-100)^2/2)", -inf, inf), family("normal", 100, 1)},
		{density("exp(-((x-3)/0.01)^2/2)", -inf, inf), family("normal", 3, 0.01)},
		{density("1/(1+x^2)", -inf, inf), family("cauchy", 0, 1)},
		{density("1/sqrt(x*(1-x))", 0, 1), family("beta", 0.5, 0.5)},
		{density("1", -2, 5), family("uniform", -2, 5)},
		{density("exp(-abs(x-1))", -inf, inf), family("laplace", 1, 1)},
		{density("x < 1 ? 3 : 1", 0, 2), mixture(0.75, family("uniform", 0, 1), family("uniform", 1, 2))},
		{density("dnorm(x+4) + 3*dnorm(x-300)", -inf, inf), mixture(0.25, family("normal", -4, 1), family("normal", 300, 1))},
		{mass("3^x / gamma(x+1)", 0), family("poisson", 3)},
		{mass("0.999^x", 1), family("geometric", 0.001)},
	} {
		got := build(t, pair[0])
		want := build(t, pair[1])
		for _, p := range []float64{1e-6, 0.01, 0.2, 0.6, 0.99, 1 - 1e-6} {
			x := want.Quantile(p)
			assert.InDelta(t, want.CDF(x), got.CDF(x), 1e-6, "%s at %v", got.Name, x)
		}
	}
}

func TestImpossibleLawsAreRefused(t *testing.T) {
	for _, c := range []struct {
		def  dist.Def
		want string
	}{
		{density("sin(x)", 0, 7), "not negative"},
		{density("sqrt(5-x)", 0, inf), "not a finite number"},
		{density("sqrt(5-x)", 0, 10), "not a finite number"},
		{density("1/x", 1, inf), "not integrable"},
		{density("1/x", 0, 1), "not integrable"},
		{density("exp(x)", 0, inf), "not"},
		{density("1/abs(x-0.3)", 0, 1), "must be finite"},
		{density("0", 0, 1), "no finite mass"},
		{density("1 + sin(1e9*x)", 0, 1), "too rough"},
		{dist.Def{Mass: "1/x", Support: dist.Interval{Lo: 1, Hi: inf}}, "not died away"},
		{dist.Def{Mass: "3-x", Support: dist.Interval{Lo: 0, Hi: 5}}, "not negative"},
		{dist.Def{Values: []float64{1, 2}, Probs: []float64{0.5, 0.4}}, "add up to 0.9"},
		{cut(family("beta", 2, 2), 2, 3), "no mass"},
		{family("gamma", 2, -1), "rate must be above 0"},
		{family("uniform", 1, 1), "min must be under max"},
	} {
		_, err := c.def.Law()
		assert.ErrorContains(t, err, c.want, "%+v", c.def)
	}
}

func TestAtoms(t *testing.T) {
	assert.Equal(t, []float64{1, 2, 3, 4.5}, build(t, named()["discrete4"]).Atoms(1e-9, 10))
	assert.Equal(t, []float64{0, 1, 2}, build(t, family("poisson", 1)).Atoms(1e-9, 3))
	assert.Equal(t, []float64{2, 3, 4}, build(t, cut(family("poisson", 1), 2, 4.5)).Atoms(1e-9, 10))
}
