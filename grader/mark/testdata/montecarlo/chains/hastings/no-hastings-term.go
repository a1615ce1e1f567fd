// want: zero
// why: treats the proposal as symmetric, so the chain settles on Gamma(2, 2).
// diagnosis: target times a power of x

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func LogWalk(r *mc.Rand, n int, start float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := x * math.Exp(r.Normal(0, 1)/2)
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
		}
		out[i] = x
	}
	return out
}
