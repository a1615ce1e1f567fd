// want: partial 2.4/4
// diagnosis: another route
// why: right distribution, but by rejection with 2.55 uniforms a sample in place of one.

package student

import "mcgrade/grader/mc"

func Cauchy(r *mc.Rand, n int) []float64 {
	var out []float64
	for len(out) < n {
		x, y := r.Uniform(), 2*r.Uniform()-1
		if x*x+y*y <= 1 {
			out = append(out, y/x)
		}
	}
	return out
}
