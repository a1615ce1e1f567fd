package mc

import "math"

// As in R, a count x is a float64, and its mass is 0 unless it is whole.

func isCount(x float64) bool { return x >= 0 && x < inf && x == math.Floor(x) }

// BernoulliPMF is dbinom(x, 1, p).
func BernoulliPMF(x, p float64) float64 { return BinomialPMF(x, 1, p) }

// BernoulliCDF is pbinom(x, 1, p).
func BernoulliCDF(x, p float64) float64 { return BinomialCDF(x, 1, p) }

// BernoulliQuantile is qbinom(u, 1, p).
func BernoulliQuantile(u, p float64) float64 { return BinomialQuantile(u, 1, p) }

func requireBinomial(size int, p float64) {
	require(size >= 0 && isProbability(p), "a binomial needs a size of 0 or more, and a p from 0 to 1")
}

// BinomialPMF is dbinom(x, size, p).
func BinomialPMF(x float64, size int, p float64) float64 {
	requireBinomial(size, p)
	failures := float64(size) - x
	if !isCount(x) || failures < 0 {
		return 0
	}
	return math.Exp(lgamma(x+failures+1) - lgamma(x+1) - lgamma(failures+1) + logPower(p, x) + logPower(1-p, failures))
}

// BinomialCDF is pbinom(x, size, p).
func BinomialCDF(x float64, size int, p float64) float64 {
	requireBinomial(size, p)
	switch {
	case x < 0:
		return 0
	case x >= float64(size):
		return 1
	}
	return incompleteBeta(1-p, float64(size)-math.Floor(x), math.Floor(x)+1)
}

// BinomialQuantile is qbinom(u, size, p).
func BinomialQuantile(u float64, size int, p float64) float64 {
	return invertSteps(u, float64(size), func(x float64) float64 { return BinomialCDF(x, size, p) })
}

func requireMean(lambda float64) {
	require(lambda >= 0 && lambda < inf, "a Poisson needs a finite lambda of 0 or more")
}

// PoissonPMF is dpois(x, lambda).
func PoissonPMF(x, lambda float64) float64 {
	requireMean(lambda)
	if !isCount(x) {
		return 0
	}
	return math.Exp(logPower(lambda, x) - lambda - lgamma(x+1))
}

// PoissonCDF is ppois(x, lambda).
func PoissonCDF(x, lambda float64) float64 {
	requireMean(lambda)
	if x < 0 {
		return 0
	}
	_, upper := gammaTails(min(math.Floor(x), 1<<53)+1, lambda)
	return upper
}

// PoissonQuantile is qpois(p, lambda).
func PoissonQuantile(p, lambda float64) float64 {
	return invertSteps(p, inf, func(x float64) float64 { return PoissonCDF(x, lambda) })
}

// GeometricPMF is dgeom(x - 1, p): it counts tries, and so starts at 1, where R's starts at 0.
func GeometricPMF(x, p float64) float64 { return NegBinomialPMF(x-1, 1, p) }

// GeometricCDF is pgeom(x - 1, p).
func GeometricCDF(x, p float64) float64 { return NegBinomialCDF(x-1, 1, p) }

// GeometricQuantile is qgeom(u, p) + 1.
func GeometricQuantile(u, p float64) float64 { return NegBinomialQuantile(u, 1, p) + 1 }

func requireNegBinomial(size, p float64) {
	require(positive(size) && p > 0 && p <= 1, "a geometric or negative binomial needs a size above 0, and a p above 0 and at most 1")
}

// NegBinomialPMF is dnbinom(x, size, p), the chance of x failures before success number size.
func NegBinomialPMF(x, size, p float64) float64 {
	requireNegBinomial(size, p)
	if !isCount(x) {
		return 0
	}
	return math.Exp(lgamma(x+size) - lgamma(size) - lgamma(x+1) + logPower(p, size) + logPower(1-p, x))
}

// NegBinomialCDF is pnbinom(x, size, p).
func NegBinomialCDF(x, size, p float64) float64 {
	requireNegBinomial(size, p)
	if x < 0 {
		return 0
	}
	return incompleteBeta(p, size, min(math.Floor(x), 1<<53)+1)
}

// NegBinomialQuantile is qnbinom(u, size, p).
func NegBinomialQuantile(u, size, p float64) float64 {
	return invertSteps(u, inf, func(x float64) float64 { return NegBinomialCDF(x, size, p) })
}
