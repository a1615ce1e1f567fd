// want: partial 4.2/7
// diagnosis: squeezes not used
// why: right distribution, but f is called in every trial, where the gap needs 0.371 of them.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func LowerSqueeze(x float64) float64 {
	d := (x - 0.2) / 0.15
	return 2.4576 * math.Max(0, 1-d*d)
}

func UpperSqueeze(x float64) float64 {
	return math.Min(2.4576, math.Min(30*x, 3.1640625*(1-x)))
}

func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		h := m * r.Uniform()
		if h <= f(y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
