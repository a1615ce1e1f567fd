// want: zero
// diagnosis: this is R's pgeom, which counts failures and starts at 0; here X counts tries and starts at 1.
// why: the CDF of the geometric that starts at 0: too high by p(1-p)^x, which is 0.22 at x = 1, p = 1/3.

package student

import "math"

func GeometricCDF(x, p float64) float64 {
	return 1 - math.Pow(1-p, x+1)
}
