package reference

import (
	"math"

	"mcgrade/grader/mc"
)

// Discrete cuts (0, 1) at the running totals 0.2, 0.4 and 0.9.
func Discrete(r *mc.Rand, n int) []float64 {
	return invert(r, n, func(u float64) float64 {
		switch {
		case u <= 0.2:
			return 1
		case u <= 0.4:
			return 2
		case u <= 0.9:
			return 3
		}
		return 4.5
	})
}

// GeometricCDF uses that X > x exactly when the first x tries all fail.
func GeometricCDF(x, p float64) float64 { return 1 - math.Pow(1-p, x) }

// Geometric finds the least whole x with 1 - (1-p)^x >= u.
func Geometric(r *mc.Rand, n int, p float64) []float64 {
	logFailure := math.Log1p(-p)
	return invert(r, n, func(u float64) float64 { return math.Ceil(math.Log1p(-u) / logFailure) })
}

// CauchyCDF integrates the density to arctan(x)/pi, which starts from -1/2.
func CauchyCDF(x float64) float64 { return 0.5 + math.Atan(x)/math.Pi }

// Cauchy solves u = CauchyCDF(x) for x.
func Cauchy(r *mc.Rand, n int) []float64 {
	return invert(r, n, func(u float64) float64 { return math.Tan(math.Pi * (u - 0.5)) })
}

// Antithetic sends one uniform and its reflection through the same quantile function.
func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	x = make([]float64, n)
	y = make([]float64, n)
	for i := range n {
		u := r.Uniform()
		x[i] = quantile(u)
		y[i] = quantile(1 - u)
	}
	return x, y
}

// Beta32 proposes uniformly, so M is the density's peak, at x = 2/3.
func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 16.0 / 9 // 16 / 9 would be 1: Go divides whole numbers as whole numbers
	return reject(r, n, m, r.Uniform, func(y float64) float64 { return 12 * y * y * (1 - y) / m })
}

// HalfNormalC is f/g at x = lambda, where its exponent lambda x - x²/2 peaks.
func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2) / lambda
}

// BestLambda is the root of lambda - 1/lambda, the derivative of log HalfNormalC.
func BestLambda() float64 { return 1 }

// HalfNormal completes the square: f / (M g) is exp(-(y - lambda)²/2).
func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	return reject(r, n, HalfNormalC(lambda),
		func() float64 { return r.Exp(lambda) },
		func(y float64) float64 { return math.Exp(-(y - lambda) * (y - lambda) / 2) })
}

// F0 inverts the CDF 1 - 1/x.
func F0(r *mc.Rand, n int) []float64 { return invert(r, n, f0Quantile) }

func f0Quantile(u float64) float64 { return 1 / (1 - u) }

// Fa needs no normalising constant. As cos x + 1 >= 0, the unnormalised density
// is at most 1/x², and equals it at x = pi, so its best M is 1.
func Fa(r *mc.Rand, n int, a float64) mc.Result {
	return reject(r, n, 1,
		func() float64 { return f0Quantile(r.Uniform()) },
		func(y float64) float64 { return y * y / (a*(math.Cos(y)+1) + y*y) })
}
