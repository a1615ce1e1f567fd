package carol

import (
	"math"

	"mcgrade/grader/mc"
)

func replicate(n int, one func() float64) []float64 {
	var xs []float64
	for range n {
		xs = append(xs, one())
	}
	return xs
}

func Discrete(r *mc.Rand, n int) []float64 {
	tenths := []float64{1, 1, 2, 2, 3, 3, 3, 3, 3, 4.5}
	return replicate(n, func() float64 { return tenths[int(10*r.Uniform())] })
}

func GeometricCDF(x, p float64) float64 { return 1 - math.Pow(1-p, x) }

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	return replicate(n, func() float64 { return math.Ceil(math.Log(r.Uniform()) / math.Log(1-p)) })
}

func CauchyCDF(x float64) float64 { return math.Atan(x)/math.Pi + 0.5 }

func Cauchy(r *mc.Rand, n int) []float64 {
	return replicate(n, func() float64 { return math.Tan(math.Pi*r.Uniform() - math.Pi/2) })
}

func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	for _, u := range replicate(n, r.Uniform) {
		x, y = append(x, quantile(u)), append(y, quantile(1-u))
	}
	return x, y
}

// The constant is from my copy of the sheet.
func Beta32(r *mc.Rand, n int) mc.Result {
	f := func(x float64) float64 { return x * x * (1 - x) / 12 }
	return acceptReject(r, n, 16.0/9, r.Uniform, f, beta(1, 1))
}

func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) / lambda * math.Exp(lambda*lambda/2)
}

func BestLambda() float64 { return 1 }

// f is as in the first line of the solution to 6(a).
func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	f := func(x float64) float64 { return math.Sqrt(2/math.Pi) * math.Exp(x*x/2) }
	g := func(x float64) float64 { return lambda * math.Exp(-lambda*x) }
	return acceptReject(r, n, HalfNormalC(lambda), func() float64 { return r.Exp(lambda) }, f, g)
}

func F0(r *mc.Rand, n int) []float64 {
	return replicate(n, func() float64 { return 1 / (1 - r.Uniform()) })
}

func Fa(r *mc.Rand, n int, a float64) mc.Result {
	f := func(x float64) float64 { return 1 / (a*(math.Cos(x)+1) + x*x) }
	g := func(x float64) float64 { return 1 / (x * x) }
	return acceptReject(r, n, 1, func() float64 { return 1 / (1 - r.Uniform()) }, f, g)
}
