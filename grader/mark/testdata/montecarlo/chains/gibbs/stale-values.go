// want: zero
// why: updates both coordinates from the old state, which keeps the marginals and loses the correlation.
// diagnosis: coordinates independent

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	sd := math.Sqrt(1 - rho*rho)
	out := make([][]float64, n)
	x, y := start[0], start[1]
	for i := range out {
		x, y = r.Normal(rho*y, sd), r.Normal(rho*x, sd)
		out[i] = []float64{x, y}
	}
	return out
}
