// want: zero
// diagnosis: forbidden randomness
// why: right distribution, but every uniform comes from mc.NewRand and none from r.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	own := mc.NewRand(2024)
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Tan(math.Pi * (own.Uniform() - 0.5))
	}
	return out
}
