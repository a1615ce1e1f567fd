// Package reference has the model answers to the example course.
package reference

import (
	"math"

	"mcgrade/grader/mc"
)

// average is the mean of some independent terms, with its standard error.
func average(count int, term func() float64) mc.Estimate {
	// Welford's updates lose no digits when the terms hardly vary.
	var mean, squares float64
	for i := range count {
		y := term()
		step := y - mean
		mean += step / float64(i+1)
		squares += step * (y - mean)
	}
	variance := squares / float64(count-1)
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance / float64(count))}
}

// PlainIntegral averages the integrand at uniform points, times the length of the interval.
func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	return average(n, func() float64 {
		x := b * r.Uniform()
		return b * math.Exp(-x*x)
	})
}

// PlainMean is what the next two must beat.
func PlainMean(r *mc.Rand, n int) mc.Estimate {
	return average(n, func() float64 { return math.Exp(r.Uniform()) })
}

// AntitheticMean takes a pair's mean as its term, since it is the pairs that are independent.
func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	return average(n/2, func() float64 {
		u := r.Uniform()
		return (math.Exp(u) + math.Exp(1-u)) / 2
	})
}

// ControlMean uses Cov(exp U, U) / Var U, which is (3 - e)/2 over 1/12.
func ControlMean(r *mc.Rand, n int) mc.Estimate {
	const best = 6 * (3 - math.E)
	return average(n, func() float64 {
		u := r.Uniform()
		return math.Exp(u) - best*(u-0.5)
	})
}

// PlainTail is what the next must beat.
func PlainTail(r *mc.Rand, n int, c float64) mc.Estimate {
	return average(n, func() float64 {
		if r.Normal(0, 1) > c {
			return 1
		}
		return 0
	})
}

// NormalTail proposes from N(c, 1), for which the weight f/g is exp(c²/2 - cx).
func NormalTail(r *mc.Rand, n int, c float64) mc.Estimate {
	return average(n, func() float64 {
		x := r.Normal(c, 1)
		if x <= c {
			return 0
		}
		return math.Exp(c*c/2 - c*x)
	})
}

// PosteriorMean weights draws of the prior by the likelihood. Its standard error is the delta method's.
func PosteriorMean(r *mc.Rand, n int, data []float64) mc.Estimate {
	thetas := make([]float64, n)
	weights := make([]float64, n)
	var total, weighted float64
	for i := range thetas {
		thetas[i] = r.Normal(0, 1)
		weights[i] = 1
		for _, x := range data {
			weights[i] *= mc.CauchyPDF(x, thetas[i], 1)
		}
		total += weights[i]
		weighted += weights[i] * thetas[i]
	}
	mean := weighted / total
	variance := 0.0
	for i, theta := range thetas {
		term := weights[i] / total * (theta - mean)
		variance += term * term
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance)}
}

// BootMeans resamples with replacement, as many at a time as there are data.
func BootMeans(r *mc.Rand, n int, data []float64) []float64 {
	means := make([]float64, n)
	for i := range means {
		sum := 0.0
		for range data {
			sum += data[r.Index(len(data))]
		}
		means[i] = sum / float64(len(data))
	}
	return means
}

// LCG steps first and records after, which leaves the seed out.
func LCG(count, a, c, m, seed int) []int {
	values := make([]int, count)
	x := seed
	for i := range values {
		x = (a*x + c) % m
		values[i] = x
	}
	return values
}
