// want: zero
// diagnosis: upper squeeze below f
// why: the hinted upper squeeze cuts into f, mostly hidden by a lower parabola of half-width 0.2 (KS distance 0.012).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func LowerSqueeze(x float64) float64 {
	d := (x - 0.2) / 0.2
	return 2.4576 * math.Max(0, 1-d*d)
}

func UpperSqueeze(x float64) float64 {
	return 2.4576 * math.Min(x/0.2, (1-x)/0.8)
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
