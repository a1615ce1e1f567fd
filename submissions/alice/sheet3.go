// An example of strong work: every automatic question has full marks.
package alice

import (
	"math"
	"sort"

	"mcgrade/grader/mc"
)

// Q1. Like findInterval(runif(n), cumsum(prob)) in R.
func Discrete(r *mc.Rand, n int) []float64 {
	values := []float64{1, 2, 3, 4.5}
	cumulative := []float64{0.2, 0.4, 0.9, 1}
	xs := make([]float64, n)
	for i := 0; i < n; i++ {
		xs[i] = values[sort.SearchFloat64s(cumulative, r.Uniform())]
	}
	return xs
}

// Q2. Expm1 and Log1p keep their digits when p is tiny.
func GeometricCDF(x, p float64) float64 {
	return -math.Expm1(x * math.Log1p(-p))
}

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	xs := make([]float64, n)
	for i := 0; i < n; i++ {
		xs[i] = math.Floor(math.Log(r.Uniform())/math.Log1p(-p)) + 1
	}
	return xs
}

// Q3. The CDF is an angle, as a fraction of a half turn.
func CauchyCDF(x float64) float64 {
	return math.Atan2(1, -x) / math.Pi
}

func Cauchy(r *mc.Rand, n int) []float64 {
	xs := make([]float64, n)
	for i := 0; i < n; i++ {
		xs[i] = -1 / math.Tan(math.Pi*r.Uniform())
	}
	return xs
}

// Q4.
func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	for len(x) < n {
		u := r.Uniform()
		x = append(x, quantile(u))
		y = append(y, quantile(1-u))
	}
	return x, y
}

// Q5. Beta(2,1) has density 2x, so f/g = 6x(1-x) and M = 1.5, which beats 16/9.
func Beta32(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 1.5}
	for len(res.Samples) < n {
		y := math.Sqrt(r.Uniform())
		u := r.Uniform()
		res.Trials++
		if u <= 4*y*(1-y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// Q6.
func HalfNormalC(lambda float64) float64 {
	return math.Exp(0.5*lambda*lambda) / (lambda * math.Sqrt(math.Pi/2))
}

func BestLambda() float64 {
	best := 0.01
	for lambda := 0.01; lambda < 5; lambda += 0.0001 {
		if HalfNormalC(lambda) < HalfNormalC(best) {
			best = lambda
		}
	}
	return best
}

// -log(U) is Exp(1), so the test can stay on the log scale.
func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	res := mc.Result{M: HalfNormalC(lambda)}
	for len(res.Samples) < n {
		y := r.Exp(lambda)
		e := r.Exp(1)
		res.Trials++
		if 2*e >= (y-lambda)*(y-lambda) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// Q7.
func F0(r *mc.Rand, n int) []float64 {
	xs := make([]float64, n)
	for i := 0; i < n; i++ {
		xs[i] = 1 / r.Uniform()
	}
	return xs
}

func Fa(r *mc.Rand, n int, a float64) mc.Result {
	res := mc.Result{M: 1}
	for len(res.Samples) < n {
		t := r.Uniform()
		u := r.Uniform()
		res.Trials++
		if u*(1+a*t*t*(1+math.Cos(1/t))) <= 1 {
			res.Samples = append(res.Samples, 1/t)
		}
	}
	return res
}
