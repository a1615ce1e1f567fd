// want: partial 2/4
// diagnosis: parameter ignored
// why: always returns Exp(1) pairs, whatever quantile function it is given.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	for i := range x {
		u := r.Uniform()
		x[i], y[i] = -math.Log(1-u), -math.Log(u)
	}
	return x, y
}
