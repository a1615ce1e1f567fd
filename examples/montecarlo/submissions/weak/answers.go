package main

import (
	"math"

	"mcgrade/grader/mc"
)

func meanAndSD(ys []float64) (float64, float64) {
	var sum, squares float64
	for _, y := range ys {
		sum += y
		squares += y * y
	}
	n := float64(len(ys))
	return sum / n, math.Sqrt(squares/n - sum*sum/n/n)
}

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	var ys []float64
	for i := 0; i < n; i++ {
		x := b * r.Uniform()
		ys = append(ys, math.Exp(-x*x))
	}
	m, sd := meanAndSD(ys)
	return mc.Estimate{Value: m, StdErr: sd / math.Sqrt(float64(n))}
}

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	var ys []float64
	for i := 0; i < n/2; i++ {
		u := r.Uniform()
		ys = append(ys, (math.Exp(u)+math.Exp(1-u))/2)
	}
	m, sd := meanAndSD(ys)
	return mc.Estimate{Value: m, StdErr: sd}
}

func ControlMean(r *mc.Rand, n int) mc.Estimate {
	var ys []float64
	for i := 0; i < n; i++ {
		ys = append(ys, math.Exp(r.Uniform()))
	}
	m, sd := meanAndSD(ys)
	return mc.Estimate{Value: m, StdErr: sd / math.Sqrt(float64(n))}
}

func BootMeans(r *mc.Rand, n int, data []float64) []float64 {
	var means []float64
	for i := 0; i < n; i++ {
		sum := 0.0
		for j := 0; j < len(data); j++ {
			sum += data[r.Index(len(data))]
		}
		means = append(means, sum/float64(len(data)))
	}
	return means
}

func LCG(count, a, c, m, seed int) []int {
	xs := []int{seed}
	for i := 1; i < count; i++ {
		xs = append(xs, (a*xs[i-1]+c)%m)
	}
	return xs
}

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	var xs []float64
	x := start
	for len(xs) < n {
		y := r.Normal(x, step*step)
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
		}
		xs = append(xs, x)
	}
	return xs
}

func LogWalk(r *mc.Rand, n int, start float64) []float64 {
	var xs []float64
	x := start
	for len(xs) < n {
		y := x * math.Exp(r.Normal(0, 0.5))
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
		}
		xs = append(xs, x)
	}
	return xs
}

func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	var states [][]float64
	for i := 0; i < n; i++ {
		start[0] = r.Normal(rho*start[1], math.Sqrt(1-rho*rho))
		start[1] = r.Normal(rho*start[0], math.Sqrt(1-rho*rho))
		states = append(states, start)
	}
	return states
}

func Bivariate(r *mc.Rand, n int, rho float64) [][]float64 {
	var points [][]float64
	for i := 0; i < n; i++ {
		points = append(points, []float64{r.Normal(0, 1), r.Normal(0, 1)})
	}
	return points
}

func Disc(r *mc.Rand, n int) [][]float64 {
	var points [][]float64
	for i := 0; i < n; i++ {
		radius, angle := r.Uniform(), 2*math.Pi*r.Uniform()
		points = append(points, []float64{radius * math.Cos(angle), radius * math.Sin(angle)})
	}
	return points
}

func GBM(r *mc.Rand, n int, mu, sigma float64, steps int) [][]float64 {
	var paths [][]float64
	for i := 0; i < n; i++ {
		var path []float64
		s := 1.0
		for j := 0; j < steps; j++ {
			s *= math.Exp(r.Normal(mu/float64(steps), sigma/math.Sqrt(float64(steps))))
			path = append(path, s)
		}
		paths = append(paths, path)
	}
	return paths
}
