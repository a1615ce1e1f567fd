// want: partial 3.6/6
// why: proposes 1-U with M = 1.7, which misses 0.0084 of the mass.
// diagnosis: envelope below the target

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 1.7}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := 1 - r.Uniform(); r.Uniform() <= 12*y*y*(1-y)/res.M {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
