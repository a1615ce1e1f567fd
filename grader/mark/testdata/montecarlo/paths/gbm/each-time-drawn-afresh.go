// want: zero
// why: every time has the right marginal, but the values along a path are independent.
// diagnosis: coordinates independent

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func GBM(r *mc.Rand, n int, mu, sigma float64, steps int) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		out[i] = make([]float64, steps)
		for j := range out[i] {
			t := float64(j+1) / float64(steps)
			out[i][j] = math.Exp((mu-sigma*sigma/2)*t + sigma*r.Normal(0, math.Sqrt(t)))
		}
	}
	return out
}
