package draw

import "math"

// Index returns a whole number that is uniform on 0 to k-1. A uniform is at most 1-2⁻⁵³, so no product rounds up to k.
func (s *Stream) Index(k float64) float64 { return math.Floor(k * s.Uniform()) }

// few is the count under which it is quickest to take events one at a time.
const few = 16

// Poisson counts the arrivals of a process of rate 1 by time lambda. It leaps
// over many at once, by the gamma law of the kth (Ahrens and Dieter 1974).
func (s *Stream) Poisson(lambda float64) float64 {
	count := 0.0
	for lambda > few {
		k := math.Floor(lambda * 7 / 8)
		arrival := s.Gamma(k)
		if arrival >= lambda {
			return count + s.Binomial(k-1, lambda/arrival)
		}
		count += k
		lambda -= arrival
	}
	least := FastExp(-lambda)
	for product := s.Uniform(); product > least; product *= s.Uniform() {
		count++
	}
	return count
}

// Binomial counts how many of size uniforms are under p. It settles half of them
// at once, by the beta law of their median (Devroye 1986, X.4).
func (s *Stream) Binomial(size, p float64) float64 {
	count := 0.0
	for size > few {
		rank := math.Floor(size/2) + 1
		median := s.Beta(rank, size+1-rank)
		if median >= p {
			size = rank - 1
			p /= median
			continue
		}
		count += rank
		size -= rank
		p = (p - median) / (1 - median)
	}
	for range int(size) {
		if s.Uniform() < p {
			count++
		}
	}
	return count
}
