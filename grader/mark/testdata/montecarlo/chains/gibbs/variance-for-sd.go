// want: zero
// why: passes 1 - rho² to Normal, so each coordinate settles on variance 1 - rho².
// diagnosis: 1 - rho^2 is the variance of each conditional law, and a normal draw takes its square root.

package student

import "mcgrade/grader/mc"

func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	out := make([][]float64, n)
	x, y := start[0], start[1]
	for i := range out {
		x = r.Normal(rho*y, 1-rho*rho)
		y = r.Normal(rho*x, 1-rho*rho)
		out[i] = []float64{x, y}
	}
	return out
}
