// want: partial 4.2/7
// diagnosis: gap too wide
// why: right distribution, and the calls of f fit the gap, but they are 0.80 of the trials.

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
	return 2.4576
}

func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		h := m * r.Uniform()
		if h <= LowerSqueeze(y) || (h <= UpperSqueeze(y) && h <= f(y)) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
