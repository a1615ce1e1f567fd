// want: partial 2.4/4
// diagnosis: pair not antithetic
// why: right margins and one uniform a pair, but U+1/2 mod 1 for 1-U: for Exp(1) the correlation is -0.303 in place of -0.645.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	for i := range x {
		u := r.Uniform()
		x[i], y[i] = quantile(u), quantile(math.Mod(u+0.5, 1))
	}
	return x, y
}
