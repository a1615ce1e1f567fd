// want: partial 3.6/6
// why: draws x from its marginal, which gives independent pairs from the target and not Gibbs sweeps.
// diagnosis: independent samples

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		x := r.Normal(0, 1)
		out[i] = []float64{x, r.Normal(rho*x, math.Sqrt(1-rho*rho))}
	}
	return out
}
