// want: partial 2.4/4
// diagnosis: pair not from one uniform
// why: right margins, but two uniforms a pair: for Exp(1) the correlation is 0 in place of -0.645.

package student

import "mcgrade/grader/mc"

func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], y[i] = quantile(r.Uniform()), quantile(1-r.Uniform())
	}
	return x, y
}
