package mc

import "math"

// The kit is handed out with no dependencies, so it has its own special functions.

const precision = 1e-15

// fraction is 1/(b₁ + a₂/(b₂ + ...)), by Lentz's method. Term gives aᵢ and bᵢ from i = 2 on.
func fraction(b1 float64, term func(i float64) (a, b float64)) float64 {
	nonzero := func(x float64) float64 { return math.Copysign(max(math.Abs(x), 1e-300), x) }
	value := nonzero(b1)
	c := value
	d := 0.0
	for i := 2.0; i < 1e6; i++ {
		a, b := term(i)
		d = 1 / nonzero(b+a*d)
		c = nonzero(b + a/c)
		value *= c * d
		if !(math.Abs(c*d-1) > precision) {
			break
		}
	}
	return 1 / value
}

// gammaTails are the regularised incomplete gamma functions P and Q (DLMF 8.7.1 and 8.9.2).
func gammaTails(shape, x float64) (lower, upper float64) {
	switch {
	case x <= 0:
		return 0, 1
	case math.IsInf(x, 1):
		return 1, 0
	}
	front := math.Exp(shape*math.Log(x) - x - lgamma(shape))
	if x > shape+1 {
		upper = front * fraction(x+1-shape, func(i float64) (a, b float64) { return (i - 1) * (shape + 1 - i), x + 2*i - 1 - shape })
		return 1 - upper, upper
	}
	term := 1 / shape
	for i := 1.0; term > precision*lower; i++ {
		lower += term
		term *= x / (shape + i)
	}
	return front * lower, 1 - front*lower
}

// incompleteBeta is the regularised one (DLMF 8.17.22).
func incompleteBeta(x, a, b float64) float64 {
	switch {
	case x <= 0:
		return 0
	case x >= 1:
		return 1
	case x > (a+1)/(a+b+2):
		return 1 - betaFraction(1-x, b, a)
	}
	return betaFraction(x, a, b)
}

func betaFraction(x, a, b float64) float64 {
	front := math.Exp(a*math.Log(x)+b*math.Log1p(-x)+lgamma(a+b)-lgamma(a)-lgamma(b)) / a
	return front * fraction(1, func(i float64) (float64, float64) {
		m := math.Floor((i - 1) / 2)
		if int(i)%2 == 0 {
			return -(a + m) * (a + b + m) * x / ((a + 2*m) * (a + 2*m + 1)), 1
		}
		return m * (b - m) * x / ((a + 2*m - 1) * (a + 2*m)), 1
	})
}

// invert finds the least x from 0 to most at which a CDF reaches p. Positive
// floats are in the order of their bits, so it takes 63 halvings at most.
func invert(p, most float64, cdf func(x float64) float64) float64 {
	requireProbability(p)
	if p == 1 {
		return most
	}
	lo := uint64(0)
	hi := math.Float64bits(most)
	for lo < hi {
		mid := lo + (hi-lo)/2
		if cdf(math.Float64frombits(mid)) >= p {
			hi = mid
		} else {
			lo = mid + 1
		}
	}
	return math.Float64frombits(lo)
}

// invertSteps is invert for a law on the whole numbers, whose CDF may be a rounding error short of p.
func invertSteps(p, most float64, cdf func(x float64) float64) float64 {
	requireProbability(p)
	if p == 1 {
		return most
	}
	return math.Floor(invert(p*(1-1e-13), min(most, 1<<53), cdf))
}

func requireProbability(p float64) { require(isProbability(p), "a quantile needs a p from 0 to 1") }
