package answers

import (
	"math"

	"mcgrade/grader/mc"
)

func mean(xs []float64) float64 {
	sum := 0.0
	for _, x := range xs {
		sum += x
	}
	return sum / float64(len(xs))
}

func covariance(xs, ys []float64) float64 {
	mx, my := mean(xs), mean(ys)
	sum := 0.0
	for i := range xs {
		sum += (xs[i] - mx) * (ys[i] - my)
	}
	return sum / float64(len(xs)-1)
}

func estimate(ys []float64) mc.Estimate {
	return mc.Estimate{Value: mean(ys), StdErr: math.Sqrt(covariance(ys, ys) / float64(len(ys)))}
}

func fill(n int, next func() float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = next()
	}
	return xs
}

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	return estimate(fill(n, func() float64 {
		x := b * r.Uniform()
		return b * math.Exp(-x*x)
	}))
}

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	return estimate(fill(n/2, func() float64 {
		y := math.Exp(r.Uniform())
		return (y + math.E/y) / 2
	}))
}

func ControlMean(r *mc.Rand, n int) mc.Estimate {
	us := fill(n, r.Uniform)
	ys := make([]float64, n)
	for i, u := range us {
		ys[i] = math.Exp(u)
	}
	slope := covariance(us, ys) / covariance(us, us)
	for i, u := range us {
		ys[i] -= slope * (u - 0.5)
	}
	return estimate(ys)
}

// An exponential from c wastes no proposals.
func NormalTail(r *mc.Rand, n int, c float64) mc.Estimate {
	atC := mc.NormalPDF(c, 0, 1) / c
	return estimate(fill(n, func() float64 {
		e := r.Exp(c)
		return atC * math.Exp(-e*e/2)
	}))
}

func PosteriorMean(r *mc.Rand, n int, data []float64) mc.Estimate {
	var w, w2, wt, wt2 float64
	for range n {
		theta, weight := r.Normal(0, 1), 1.0
		for _, x := range data {
			weight /= 1 + (x-theta)*(x-theta)
		}
		w += weight
		w2 += weight * weight
		wt += weight * theta
		wt2 += weight * theta * theta
	}
	m := wt / w
	effectiveSize := w * w / w2
	return mc.Estimate{Value: m, StdErr: math.Sqrt((wt2/w - m*m) / effectiveSize)}
}

func BootMeans(r *mc.Rand, n int, data []float64) []float64 {
	pick := func() float64 { return data[r.Index(len(data))] }
	return fill(n, func() float64 { return mean(fill(len(data), pick)) })
}

func LCG(count, a, c, m, seed int) []int {
	var xs []int
	for range count {
		seed = (a*seed + c) % m
		xs = append(xs, seed)
	}
	return xs
}
