// want: partial 4.2/7
// diagnosis: lower squeeze not used
// why: right distribution, and f is called in under half of the trials (0.449), but the declared gap is 0.110.

package student

import "mcgrade/grader/mc"

func LowerSqueeze(x float64) float64 {
	xs := [...]float64{0, 0.2, 0.4, 0.64, 1}
	ys := [...]float64{0, 2.4576, 1.5552, 0, 0}
	for k := 1; k < len(xs); k++ {
		if x <= xs[k] {
			return ys[k-1] + (ys[k]-ys[k-1])*(x-xs[k-1])/(xs[k]-xs[k-1])
		}
	}
	return 0
}

func UpperSqueeze(x float64) float64 {
	xs := [...]float64{0, 0.08192, 0.261, 0.4, 0.7, 1}
	ys := [...]float64{0, 2.4576, 2.4576, 1.5552, 0.1701, 0}
	for k := 1; k < len(xs); k++ {
		if x <= xs[k] {
			return ys[k-1] + (ys[k]-ys[k-1])*(x-xs[k-1])/(xs[k]-xs[k-1])
		}
	}
	return 0
}

func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		h := m * r.Uniform()
		if h <= UpperSqueeze(y) && h <= f(y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
