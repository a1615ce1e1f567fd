package mc

import "math"

var inf = math.Inf(1)

// UniformPDF is dunif(x, lo, hi).
func UniformPDF(x, lo, hi float64) float64 {
	require(lo < hi, "a uniform needs lo under hi")
	if x < lo || x > hi {
		return 0
	}
	return 1 / (hi - lo)
}

// UniformCDF is punif(x, lo, hi).
func UniformCDF(x, lo, hi float64) float64 {
	require(lo < hi, "a uniform needs lo under hi")
	return min(max((x-lo)/(hi-lo), 0), 1)
}

// UniformQuantile is qunif(p, lo, hi).
func UniformQuantile(p, lo, hi float64) float64 {
	requireProbability(p)
	return lo + p*(hi-lo)
}

// ExpPDF is dexp(x, rate).
func ExpPDF(x, rate float64) float64 { return GammaPDF(x, 1, rate) }

// ExpCDF is pexp(x, rate).
func ExpCDF(x, rate float64) float64 { return WeibullCDF(x, 1, 1/rate) }

// ExpQuantile is qexp(p, rate).
func ExpQuantile(p, rate float64) float64 { return WeibullQuantile(p, 1, 1/rate) }

// NormalQuantile is qnorm(p, mu, sigma).
func NormalQuantile(p, mu, sigma float64) float64 {
	requireProbability(p)
	requireScale(sigma)
	tail := min(p, 1-p)
	z := math.Sqrt2 * math.Erfinv(2*tail-1)
	if tail > 0 && tail < 0.01 {
		// Erfinv has lost the digits of a small p, and Newton's method on log Φ gets them back.
		z = max(z, -math.Sqrt(-2*math.Log(tail)))
		for range 4 {
			cdf := NormalCDF(z, 0, 1)
			z -= math.Log(cdf/tail) * cdf / NormalPDF(z, 0, 1)
		}
	}
	return mu + sigma*math.Copysign(z, p-0.5)
}

// LogNormalPDF is dlnorm(x, mu, sigma). Mu and sigma are those of the logarithm.
func LogNormalPDF(x, mu, sigma float64) float64 {
	if x <= 0 {
		return 0
	}
	return NormalPDF(math.Log(x), mu, sigma) / x
}

// LogNormalCDF is plnorm(x, mu, sigma).
func LogNormalCDF(x, mu, sigma float64) float64 { return NormalCDF(math.Log(max(x, 0)), mu, sigma) }

// LogNormalQuantile is qlnorm(p, mu, sigma).
func LogNormalQuantile(p, mu, sigma float64) float64 { return math.Exp(NormalQuantile(p, mu, sigma)) }

// GammaCDF is pgamma(x, shape, rate).
func GammaCDF(x, shape, rate float64) float64 {
	require(positive(shape) && positive(rate), "a gamma needs a finite shape and rate above 0")
	lower, _ := gammaTails(shape, x*rate)
	return lower
}

// GammaQuantile is qgamma(p, shape, rate).
func GammaQuantile(p, shape, rate float64) float64 {
	return invert(p, inf, func(x float64) float64 { return GammaCDF(x, shape, rate) })
}

// BetaCDF is pbeta(x, a, b).
func BetaCDF(x, a, b float64) float64 {
	require(positive(a) && positive(b), "a beta needs finite a and b above 0")
	return incompleteBeta(x, a, b)
}

// BetaQuantile is qbeta(p, a, b).
func BetaQuantile(p, a, b float64) float64 {
	return invert(p, 1, func(x float64) float64 { return BetaCDF(x, a, b) })
}

// ChiSquarePDF is dchisq(x, df).
func ChiSquarePDF(x, df float64) float64 { return GammaPDF(x, df/2, 0.5) }

// ChiSquareCDF is pchisq(x, df).
func ChiSquareCDF(x, df float64) float64 { return GammaCDF(x, df/2, 0.5) }

// ChiSquareQuantile is qchisq(p, df).
func ChiSquareQuantile(p, df float64) float64 { return GammaQuantile(p, df/2, 0.5) }

// TPDF is dt(x, df).
func TPDF(x, df float64) float64 {
	require(positive(df), "a t needs a finite df above 0")
	return math.Exp(lgamma((df+1)/2)-lgamma(df/2)-(df+1)/2*math.Log1p(x*x/df)) / math.Sqrt(df*math.Pi)
}

// TCDF is pt(x, df).
func TCDF(x, df float64) float64 {
	require(positive(df), "a t needs a finite df above 0")
	if math.Abs(x) < 1 {
		return 0.5 + math.Copysign(incompleteBeta(x*x/(df+x*x), 0.5, df/2), x)/2
	}
	tail := incompleteBeta(df/(df+x*x), df/2, 0.5) / 2
	if x > 0 {
		return 1 - tail
	}
	return tail
}

// TQuantile is qt(p, df). It is slow, so keep it out of a loop.
func TQuantile(p, df float64) float64 {
	requireProbability(p)
	tail := min(p, 1-p)
	// The size of a t is the reciprocal of a variate whose lower tail keeps its digits.
	size := 1 / invert(2*tail, inf, func(y float64) float64 { return 2 * TCDF(-1/y, df) })
	return math.Copysign(size, p-0.5)
}

// WeibullPDF is dweibull(x, shape, scale).
func WeibullPDF(x, shape, scale float64) float64 {
	requireShape(shape, scale)
	if x < 0 {
		return 0
	}
	return shape / scale * math.Exp(logPower(x/scale, shape-1)-math.Pow(x/scale, shape))
}

// WeibullCDF is pweibull(x, shape, scale).
func WeibullCDF(x, shape, scale float64) float64 {
	requireShape(shape, scale)
	return -math.Expm1(-math.Pow(max(x, 0)/scale, shape))
}

// WeibullQuantile is qweibull(p, shape, scale).
func WeibullQuantile(p, shape, scale float64) float64 {
	requireProbability(p)
	requireShape(shape, scale)
	return scale * math.Pow(-math.Log1p(-p), 1/shape)
}

// ParetoPDF is the density whose survival function is (scale/x)^shape, from x = scale.
func ParetoPDF(x, shape, scale float64) float64 {
	requireShape(shape, scale)
	if x < scale {
		return 0
	}
	return shape / x * math.Pow(scale/x, shape)
}

// ParetoCDF is the CDF of [ParetoPDF].
func ParetoCDF(x, shape, scale float64) float64 {
	requireShape(shape, scale)
	return 1 - math.Pow(scale/max(x, scale), shape)
}

// ParetoQuantile inverts [ParetoCDF].
func ParetoQuantile(p, shape, scale float64) float64 {
	requireProbability(p)
	requireShape(shape, scale)
	return scale * math.Pow(1-p, -1/shape)
}

// LaplacePDF is exp(-|x-location|/scale) / (2 scale).
func LaplacePDF(x, location, scale float64) float64 {
	requireScale(scale)
	return math.Exp(-math.Abs(x-location)/scale) / (2 * scale)
}

// LaplaceCDF is the CDF of [LaplacePDF].
func LaplaceCDF(x, location, scale float64) float64 {
	tail := scale * LaplacePDF(x, location, scale)
	if x > location {
		return 1 - tail
	}
	return tail
}

// LaplaceQuantile inverts [LaplaceCDF].
func LaplaceQuantile(p, location, scale float64) float64 {
	requireProbability(p)
	requireScale(scale)
	return location + math.Copysign(scale*math.Log(2*min(p, 1-p)), p-0.5)
}

// LogisticPDF is dlogis(x, location, scale).
func LogisticPDF(x, location, scale float64) float64 {
	tail := LogisticCDF(-math.Abs(x-location), 0, scale)
	return tail * (1 - tail) / scale
}

// LogisticCDF is plogis(x, location, scale).
func LogisticCDF(x, location, scale float64) float64 {
	requireScale(scale)
	return 1 / (1 + math.Exp((location-x)/scale))
}

// LogisticQuantile is qlogis(p, location, scale).
func LogisticQuantile(p, location, scale float64) float64 {
	requireProbability(p)
	requireScale(scale)
	return location + scale*math.Log(p/(1-p))
}

// CauchyPDF is dcauchy(x, location, scale).
func CauchyPDF(x, location, scale float64) float64 {
	requireScale(scale)
	z := (x - location) / scale
	return 1 / (math.Pi * scale * (1 + z*z))
}

// CauchyCDF is pcauchy(x, location, scale).
func CauchyCDF(x, location, scale float64) float64 {
	requireScale(scale)
	return math.Atan2(scale, location-x) / math.Pi
}

// CauchyQuantile is qcauchy(p, location, scale).
func CauchyQuantile(p, location, scale float64) float64 {
	requireProbability(p)
	requireScale(scale)
	return location + math.Copysign(scale/math.Tan(math.Pi*min(p, 1-p)), p-0.5)
}

func requireScale(scale float64) {
	require(positive(scale), "a scale, rate or sigma must be finite and above 0")
}

func requireShape(shape, scale float64) {
	require(positive(shape), "a shape must be finite and above 0")
	requireScale(scale)
}
