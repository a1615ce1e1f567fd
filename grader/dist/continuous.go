package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

var inf = math.Inf(1)

type gonumLaw interface {
	CDF(x float64) float64
	Survival(x float64) float64
	LogProb(x float64) float64
	Quantile(p float64) float64
}

func fromGonum(d gonumLaw, lo, hi float64) Law {
	return Law{Min: lo, Max: hi, cdf: d.CDF, survival: d.Survival, logProb: d.LogProb, quantile: d.Quantile}
}

// mirrored takes the upper tail of a symmetric law from its lower one, where
// gonum would subtract from 1 and lose it.
func mirrored(l Law, centre float64) Law {
	l.survival = func(x float64) float64 { return l.cdf(2*centre - x) }
	return l
}

// withKernel gives a law a density whose constant is worked out once, as
// following a rejection sampler asks for it at every trial.
func withKernel(l Law, logArea float64, logKernel func(float64) float64) Law {
	l.Kernel = math.Exp(logArea)
	l.logProb = func(x float64) float64 { return logKernel(x) - logArea }
	return l
}

// logPower is log(xᵏ), with 0⁰ = 1.
func logPower(x, k float64) float64 {
	if k == 0 {
		return 0
	}
	return k * math.Log(x)
}

func uniform(p []float64) Law {
	l := fromGonum(distuv.Uniform{Min: p[0], Max: p[1]}, p[0], p[1])
	logWidth := math.Log(p[1] - p[0])
	l.logProb = func(float64) float64 { return -logWidth }
	return l
}

// exponential has density rate·exp(-rate·x).
func exponential(p []float64) Law {
	l := fromGonum(distuv.Exponential{Rate: p[0]}, 0, inf)
	l.Kernel = 1 / p[0]
	l.quantile = func(q float64) float64 { return -math.Log1p(-q) / p[0] }
	logRate := math.Log(p[0])
	l.logProb = func(x float64) float64 { return logRate - p[0]*x }
	return l
}

// normal has mean mu and standard deviation sigma.
func normal(p []float64) Law {
	l := mirrored(fromGonum(distuv.Normal{Mu: p[0], Sigma: p[1]}, -inf, inf), p[0])
	return withKernel(l, math.Log(p[1]*math.Sqrt2*math.SqrtPi), func(x float64) float64 {
		z := (x - p[0]) / p[1]
		return -z * z / 2
	})
}

// logNormal is the law whose logarithm is normal(mu, sigma).
func logNormal(p []float64) Law {
	l := fromGonum(distuv.LogNormal{Mu: p[0], Sigma: p[1]}, 0, inf)
	log := normal(p)
	l.cdf = func(x float64) float64 { return log.cdf(math.Log(x)) }
	l.survival = func(x float64) float64 { return log.survival(math.Log(x)) }
	return l
}

// gamma has mean shape/rate.
func gamma(p []float64) Law {
	l := fromGonum(distuv.Gamma{Alpha: p[0], Beta: p[1]}, 0, inf)
	if p[0] < 1 {
		l.quantile = nil // gonum's loses its digits beside the pole
	}
	logGamma, _ := math.Lgamma(p[0])
	return withKernel(l, logGamma-p[0]*math.Log(p[1]), func(x float64) float64 { return logPower(x, p[0]-1) - p[1]*x })
}

func chiSquare(p []float64) Law { return gamma([]float64{p[0] / 2, 0.5}) }

// beta has density proportional to x^(a-1)·(1-x)^(b-1).
func beta(p []float64) Law {
	l := fromGonum(distuv.Beta{Alpha: p[0], Beta: p[1]}, 0, 1)
	l.survival = func(x float64) float64 { return mathext.RegIncBeta(p[1], p[0], 1-x) }
	return withKernel(l, mathext.Lbeta(p[0], p[1]), func(x float64) float64 { return logPower(x, p[0]-1) + logPower(1-x, p[1]-1) })
}

func studentT(p []float64) Law {
	return mirrored(fromGonum(distuv.StudentsT{Sigma: 1, Nu: p[0]}, -inf, inf), 0)
}

// weibull has survival function exp(-(x/scale)^shape).
func weibull(p []float64) Law {
	return fromGonum(distuv.Weibull{K: p[0], Lambda: p[1]}, 0, inf)
}

// pareto has survival function (scale/x)^shape from x = scale.
func pareto(p []float64) Law {
	return fromGonum(distuv.Pareto{Alpha: p[0], Xm: p[1]}, p[1], inf)
}

// laplace has density exp(-|x-location|/scale) / (2·scale).
func laplace(p []float64) Law {
	return mirrored(fromGonum(distuv.Laplace{Mu: p[0], Scale: p[1]}, -inf, inf), p[0])
}

// logistic has CDF 1 / (1 + exp(-(x-location)/scale)). Its density is ours
// because gonum's LogProb ignores both parameters.
func logistic(p []float64) Law {
	l := mirrored(fromGonum(distuv.Logistic{Mu: p[0], S: p[1]}, -inf, inf), p[0])
	l.logProb = func(x float64) float64 {
		z := math.Abs(x-p[0]) / p[1]
		return -z - 2*math.Log1p(math.Exp(-z)) - math.Log(p[1])
	}
	return l
}

// cauchy has quartiles at location ± scale.
func cauchy(p []float64) Law {
	location := p[0]
	scale := p[1]
	return mirrored(Law{
		Min: -inf, Max: inf,
		cdf:      func(x float64) float64 { return math.Atan2(scale, location-x) / math.Pi },
		logProb:  func(x float64) float64 { return math.Log(scale/math.Pi) - 2*math.Log(math.Hypot(scale, x-location)) },
		quantile: func(q float64) float64 { return location - scale/math.Tan(math.Pi*q) },
	}, location)
}
