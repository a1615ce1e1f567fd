// An example of the usual slips on the way from R to Go.
package main

import (
	"fmt"
	"math"
	"sort"

	"mcgrade/grader/mc"
)

func main() {
	fmt.Println(Discrete(mc.NewRand(1), 10))
}

func Discrete(r *mc.Rand, n int) []float64 {
	x := []float64{1, 2, 3, 4.5}
	cum := []float64{0.2, 0.4, 0.9, 1}
	out := make([]float64, n)
	for i := range out {
		u := r.Uniform()
		k := 0
		for u > cum[k] {
			k++
		}
		out[i] = x[k]
	}
	return out
}

func GeometricCDF(x, p float64) float64 {
	return 1 - (1-p)^x
}

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	fmt.Println("p is", p)
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Floor(math.Log(r.Uniform()) / math.Log(1-p))
	}
	return out
}

func CauchyCDF(x float64) float64 {
	return 1/2 + math.Atan(x)/math.Pi
}

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Tan(3.14 * (r.Uniform() - 0.5))
	}
	return out
}

func Antithetic(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	for i := 1; i <= n; i++ {
		u := r.Uniform()
		x[i], y[i] = quantile(u), quantile(1-u)
	}
	return x, y
}

func Beta32(r *mc.Rand, n int) mc.Result {
	const c = 16 / 9
	var out []float64
	trials := 0
	for len(out) < n {
		y := r.Uniform()
		trials++
		if r.Uniform() < 12*y*y*(1-y)/c {
			out = append(out, y)
		}
	}
	return mc.Result{Samples: out, Trials: trials, M: c}
}

func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) * math.Exp(0.5*lambda*lambda) / lambda
}

func bestLambda() float64 {
	return 1
}

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	var out []float64
	trials := 0
	for len(out) < n {
		y := r.Exp(1 / lambda)
		trials++
		if r.Uniform() < math.Exp(-0.5*(y-lambda)*(y-lambda)) {
			out = append(out, y)
		}
	}
	return mc.Result{Samples: out, Trials: trials, M: HalfNormalC(lambda)}
}

func F0(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = 1 / (1 - r.Uniform())
	}
	sort.Float64s(out)
	return out
}

func Fa(r *mc.Rand, n int, a float64) mc.Result {
	var out []float64
	trials := 0
	for len(out) < n {
		y := 1 / (1 - r.Uniform())
		if r.Uniform() < y*y/(a*(math.Cos(y)+1)+y*y) {
			out = append(out, y)
			trials++
		}
	}
	return mc.Result{Samples: out, Trials: trials, M: 1}
}

func BetaMode(a, b float64) float64 {
	mean := a / (a + b)
	return (a - 1) / (a + b - 2)
}

func BetaUniform(r *mc.Rand, n int) mc.Result {
	var out []float64
	trials := 0
	for len(out) < n {
		y := r.Uniform()
		trials++
		if r.Uniform() < mc.BetaPDF(y, 2, 5)/3 {
			out = append(out, y)
		}
	}
	return mc.Result{Samples: out, Trials: trials, M: 3}
}

func BetaBeta22(r *mc.Rand, n int) mc.Result {
	var out []float64
	trials := 0
	for len(out) < n {
		y := r.Beta(2, 2)
		trials++
		if r.Uniform() < mc.BetaPDF(y, 2, 5)/(5*mc.BetaPDF(y, 2, 2)) {
			out = append(out, y)
	}
	return mc.Result{Samples: out, Trials: trials, M: 5}
}

func BetaBeta13(r *mc.Rand, n int) mc.Result {
	var out []float64
	trials := 0
	for len(out) < n {
		y := r.Beta(1, 3)
		trials++
		if r.Uniform() < mc.BetaPDF(y, 2, 5)/(1.49*mc.BetaPDF(y, 1, 3)) {
			out = append(out, y)
		}
	}
	return mc.Result{Samples: out, Trials: trials, M: 1.49}
}
