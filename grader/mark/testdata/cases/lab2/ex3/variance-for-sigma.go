// want: partial 6/8
// why: passes sigma squared to NormalPDF, which matters only where sigma is 2.
// diagnosis: variance used as sigma

package student

import "mcgrade/grader/mc"

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	var res mc.Result
	top := mc.NormalPDF(min(max(mu, a), b), mu, sigma*sigma)
	for ; len(res.Samples) < n; res.Trials++ {
		if y := a + (b-a)*r.Uniform(); r.Uniform()*top <= mc.NormalPDF(y, mu, sigma*sigma) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
