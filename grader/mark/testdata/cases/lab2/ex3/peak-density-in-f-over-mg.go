// want: zero
// diagnosis: the lab's M is the peak of f, not of f/g, so dividing by M*g as it hints accepts b - a times too readily. With that M the test is U <= f/M.
// why: puts M = max f into f/(M g), which accepts b-a times too readily (KS distance 0.031, 0.13, 0.10, 0.17).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	mass := mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma)
	f := func(x float64) float64 { return mc.NormalPDF(x, mu, sigma) / mass }
	g := 1 / (b - a)
	m := f(math.Min(math.Max(mu, a), b))
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := a + (b-a)*r.Uniform()
		if r.Uniform() <= f(y)/(m*g) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
