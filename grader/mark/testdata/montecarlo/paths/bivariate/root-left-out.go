// want: zero
// why: scales the noise by 1 - rho², so at rho = -0.8 the second coordinate has variance 0.77 and the correlation is -0.91.
// diagnosis: wrong shape
// diagnosis: samples rescaled

package student

import "mcgrade/grader/mc"

func Bivariate(r *mc.Rand, n int, rho float64) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		z1, z2 := r.Normal(0, 1), r.Normal(0, 1)
		out[i] = []float64{z1, rho*z1 + (1-rho*rho)*z2}
	}
	return out
}
