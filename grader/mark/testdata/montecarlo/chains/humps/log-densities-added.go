// want: zero
// why: adds the two log densities, which is the product of the humps: one narrow hump at 0.
// diagnosis: the chain settles on the product of the two densities; a mixture adds the densities, and not their logarithms.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func TwoHumps(r *mc.Rand, n int, start float64) []float64 {
	logf := func(x float64) float64 { return -(x+3)*(x+3)/2 - (x-3)*(x-3)/2 }
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, 5)
		if math.Log(r.Uniform()) < logf(y)-logf(x) {
			x = y
		}
		out[i] = x
	}
	return out
}
