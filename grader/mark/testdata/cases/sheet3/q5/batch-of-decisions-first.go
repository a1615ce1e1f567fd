// want: full
// why: Beta(2,2) proposals, none of them among the first draws; M = 2.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 2}
	for len(res.Samples) < n {
		us := make([]float64, n-len(res.Samples))
		for i := range us {
			us[i] = r.Uniform()
		}
		res.Trials += len(us)
		for _, u := range us {
			if y := r.Beta(2, 2); u <= y {
				res.Samples = append(res.Samples, y)
			}
		}
	}
	return res
}
