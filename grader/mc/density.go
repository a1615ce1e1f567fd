package mc

import (
	"math"

	"mcgrade/grader/draw"
)

// BetaPDF is dbeta(x, a, b). It is 0 outside [0, 1].
func BetaPDF(x, a, b float64) float64 {
	c := betaConstants.newest().find(a, b)
	if c == nil {
		require(positive(a) && positive(b), "BetaPDF needs finite a and b above 0")
		c = betaConstants.keep(a, b, lgamma(a+b)-lgamma(a)-lgamma(b))
	}
	switch {
	case x < 0 || x > 1:
		return 0
	case c.whole:
		return c.value * power(x, int(a)-1) * power(1-x, int(b)-1)
	}
	return draw.FastExp(c.log + logPower(x, a-1) + logPower(1-x, b-1))
}

// GammaPDF is dgamma(x, shape, rate). It is 0 below 0.
func GammaPDF(x, shape, rate float64) float64 {
	c := gammaConstants.newest().find(shape, rate)
	if c == nil {
		require(positive(shape) && positive(rate), "GammaPDF needs a finite shape and rate above 0")
		c = gammaConstants.keep(shape, rate, shape*math.Log(rate)-lgamma(shape))
	}
	switch {
	case x < 0 || x > math.MaxFloat64:
		return 0
	case shape == 1:
		return rate * draw.FastExp(-rate*x)
	}
	return draw.FastExp(c.log + (shape-1)*draw.FastLog(x) - rate*x)
}

// NormalPDF is dnorm(x, mu, sigma). Sigma is the standard deviation.
func NormalPDF(x, mu, sigma float64) float64 {
	require(positive(sigma), "NormalPDF needs a finite sigma above 0")
	z := (x - mu) / sigma
	return draw.FastExp(-z*z/2) / (sigma * (math.Sqrt2 * math.SqrtPi))
}

// NormalCDF is pnorm(x, mu, sigma). Sigma is the standard deviation.
func NormalCDF(x, mu, sigma float64) float64 {
	require(positive(sigma), "NormalCDF needs a finite sigma above 0")
	return math.Erfc((mu-x)/(sigma*math.Sqrt2)) / 2
}

// logPower is log(xᵏ), with 0⁰ = 1.
func logPower(x, k float64) float64 {
	if k == 0 {
		return 0
	}
	return k * draw.FastLog(x)
}

// power is xᵏ for a small k, many times quicker than math.Pow.
func power(x float64, k int) float64 {
	product := 1.0
	for range k {
		product *= x
	}
	return product
}

func lgamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}
