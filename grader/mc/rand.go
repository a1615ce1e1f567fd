// Package mc is the kit that students write their samplers with. It mirrors
// the R functions of the course:
//
//	R                        Go
//	set.seed(1)              r := mc.NewRand(1)
//	runif(1)                 r.Uniform()
//	runif(1, a, b)           a + (b-a)*r.Uniform()
//	rexp(1, rate)            r.Exp(rate)
//	rnorm(1, mu, sigma)      r.Normal(mu, sigma)
//	rbeta(1, a, b)           r.Beta(a, b)
//	rgamma(1, shape, rate)   r.Gamma(shape, rate)
//	sample.int(k, 1) - 1     r.Index(k)
//	rpois(1, lambda)         r.Poisson(lambda)
//	rbinom(1, size, p)       r.Binomial(size, p)
//	dbeta(x, a, b)           mc.BetaPDF(x, a, b)
//	dgamma(x, shape, rate)   mc.GammaPDF(x, shape, rate)
//	dnorm(x, mu, sigma)      mc.NormalPDF(x, mu, sigma)
//	pnorm(x, mu, sigma)      mc.NormalCDF(x, mu, sigma)
//	qnorm(p, mu, sigma)      mc.NormalQuantile(p, mu, sigma)
//	dpois(x, lambda)         mc.PoissonPMF(x, lambda)
//
// Every family has such a density or mass, CDF and quantile function, though a
// question may ban the one that it asks you to work out.
//
// Unlike R, a call gives one number, so a vector takes a loop. Where R would
// warn and return NaN for an impossible parameter, the kit panics, and the
// report shows the line.
//
// Each call of a [Rand] method is one draw. The grader counts the draws made
// on the r that it passes in, and all randomness must come from that r.
package mc

import (
	"math"

	"mcgrade/grader/draw"
)

// Result is what a rejection sampler returns.
type Result struct {
	Samples []float64
	Trials  int     // proposals made, accepted or not
	M       float64 // the envelope constant: f <= M*g
}

// Estimate is what an estimator returns.
type Estimate struct {
	Value  float64
	StdErr float64 // the standard deviation of Value, as estimated from the same draws
}

// Rand is a random number generator. Use it from one goroutine at a time.
type Rand draw.Handle

// NewRand returns a generator for your own experiments, like set.seed. A
// function that draws from it while being marked scores 0.
func NewRand(seed uint64) *Rand { return (*Rand)(draw.Wrap(draw.NewMeter(seed, nil))) }

func (r *Rand) meter() *draw.Meter { return (*draw.Handle)(r).Meter() }

// Uniform is runif(1). It never returns 0 or 1, so log(U) and log(1-U) are safe.
func (r *Rand) Uniform() float64 {
	m := r.meter()
	if m.Count() {
		m.Pulse()
	}
	return m.Uniform()
}

// Exp is rexp(1, rate). The mean is 1/rate.
func (r *Rand) Exp(rate float64) float64 {
	m := r.meter()
	if !m.Repeat(draw.Exp, rate, 0) {
		require(positive(rate), "Exp needs a finite rate above 0")
		m.Note(draw.Exp, rate, 0)
	}
	return m.Exp() / rate
}

// Normal is rnorm(1, mu, sigma). Sigma is the standard deviation.
func (r *Rand) Normal(mu, sigma float64) float64 {
	m := r.meter()
	if !m.Repeat(draw.Normal, mu, sigma) {
		require(positive(sigma) && !math.IsNaN(mu), "Normal needs a mean, and a finite sigma above 0")
		m.Note(draw.Normal, mu, sigma)
	}
	return mu + sigma*m.Normal()
}

// Beta is rbeta(1, a, b). It never returns 0 or 1.
func (r *Rand) Beta(a, b float64) float64 {
	m := r.meter()
	if !m.Repeat(draw.Beta, a, b) {
		require(positive(a) && positive(b), "Beta needs finite a and b above 0")
		m.Note(draw.Beta, a, b)
	}
	return m.Beta(a, b)
}

// Gamma is rgamma(1, shape, rate). The mean is shape/rate.
func (r *Rand) Gamma(shape, rate float64) float64 {
	m := r.meter()
	if !m.Repeat(draw.Gamma, shape, rate) {
		require(positive(shape) && positive(rate), "Gamma needs a finite shape and rate above 0")
		m.Note(draw.Gamma, shape, rate)
	}
	return draw.AboveZero(m.Gamma(shape) / rate)
}

// Index is uniform on 0 to k-1, so data[r.Index(len(data))] is sample(data, 1).
func (r *Rand) Index(k int) int {
	m := r.meter()
	if !m.Repeat(draw.Index, float64(k), 0) {
		require(k > 0, "Index needs a k above 0")
		m.Note(draw.Index, float64(k), 0)
	}
	return int(m.Index(float64(k)))
}

// Poisson is rpois(1, lambda).
func (r *Rand) Poisson(lambda float64) int {
	m := r.meter()
	if !m.Repeat(draw.Poisson, lambda, 0) {
		require(lambda >= 0 && lambda <= 1e15, "Poisson needs a lambda from 0 to 1e15")
		m.Note(draw.Poisson, lambda, 0)
	}
	return int(m.Poisson(lambda))
}

// Binomial is rbinom(1, size, p).
func (r *Rand) Binomial(size int, p float64) int {
	m := r.meter()
	if !m.Repeat(draw.Binomial, float64(size), p) {
		require(size >= 0 && isProbability(p), "Binomial needs a size of 0 or more, and a p from 0 to 1")
		m.Note(draw.Binomial, float64(size), p)
	}
	return int(m.Binomial(float64(size), p))
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func require(ok bool, complaint string) {
	if !ok {
		panic("mc: " + complaint)
	}
}
