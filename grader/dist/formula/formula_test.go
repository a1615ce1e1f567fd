package formula_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/dist/formula"
)

func TestArithmeticIsThatOfMathematics(t *testing.T) {
	for source, want := range map[string]float64{
		"1/3": 1.0 / 3, "-a^2": -9, "2^-1": 0.5, "2^3^2": 512, "exp(-a^2/2)": math.Exp(-4.5), "1e-4": 1e-4, ".5": 0.5,
		"gamma(5)": 24, "sqrt(2*2)": 2, "max(a, 4)": 4, "floor(2.5) + abs(-1)": 3, "a > 2 ? 1 : 0": 1, "exp(a > 2 ? 0 : 1)": 1,
		"4294967296 * 4294967296": 0x1p64, "pnorm(0) + dnorm(0)*sqrt(2*pi)": 1.5,
	} {
		got, err := formula.Value(source, formula.Vars{"a": 3})
		require.NoError(t, err, source)
		assert.InEpsilon(t, want, got, 1e-14, source)
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	for _, source := range []string{"b", "0,5", "2 a", "'text'", "len([1])", "1 +", "a > 1", "exp(1, 2)"} {
		_, err := formula.Value(source, formula.Vars{"a": 3})
		assert.Error(t, err, source)
	}
}
