package reference

import (
	"math"

	"mcgrade/grader/mc"
)

func repeat(n int, one func() float64) (out []float64) {
	for range n {
		out = append(out, one())
	}
	return out
}

func Sum(r *mc.Rand, n int) []float64 {
	return repeat(n, func() float64 { return r.Uniform() + r.Uniform() })
}

func Dice(r *mc.Rand, n int) []float64 {
	return repeat(n, func() float64 { return math.Ceil(6*r.Uniform()) + math.Ceil(6*r.Uniform()) })
}

func Mixture(r *mc.Rand, n int) []float64 {
	return repeat(n, func() float64 {
		if r.Uniform() < 0.3 {
			return r.Normal(-2, 0.5)
		}
		return r.Normal(3, 1)
	})
}

func Counts(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 1 / math.Ln2}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := math.Ceil(-math.Log2(r.Uniform())); r.Uniform() <= 1/y {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

func Coins(r *mc.Rand, n int, quantile func(float64) float64) (x, y []float64) {
	for _, u := range repeat(n, r.Uniform) {
		x, y = append(x, quantile(u)), append(y, quantile(1-u))
	}
	return x, y
}

func Pole(r *mc.Rand, n int) []float64 { return repeat(n, func() float64 { return r.Gamma(0.1, 2) }) }

func Secret(r *mc.Rand, n int, rate float64) []float64 {
	return repeat(n, func() float64 { return -math.Log(r.Uniform()) / rate })
}

func SecretValue(x float64) float64 { return 10 * x }
