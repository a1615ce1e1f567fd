// want: partial 4.2/7
// diagnosis: nothing rejected
// why: the second smallest of six uniforms is Beta(2,5), but nothing is rejected: rate 1 against 1/M = 0.4069.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func BetaUniform(r *mc.Rand, n int) mc.Result {
	out := make([]float64, n)
	for i := range out {
		first, second := 1.0, 1.0
		for k := 0; k < 6; k++ {
			u := r.Uniform()
			first, second = math.Min(first, u), math.Min(second, math.Max(first, u))
		}
		out[i] = second
	}
	return mc.Result{Samples: out, Trials: n, M: 2.4576}
}
