package mc

import (
	"math"
	"sync/atomic"
)

// A constant is the normalising factor of a density with parameters a and b.
type constant struct {
	a, b       float64
	log, value float64
	whole      bool // a and b are small whole numbers
}

// constants remembers the last few, since a rejection sampler asks for the
// same two densities millions of times.
type constants struct{ recent atomic.Pointer[[4]constant] }

var betaConstants, gammaConstants constants

func (cs *constants) find(a, b float64) *constant {
	if recent := cs.recent.Load(); recent != nil {
		for i := range recent {
			if c := &recent[i]; c.a == a && c.b == b && a > 0 {
				return c
			}
		}
	}
	return nil
}

func (cs *constants) keep(a, b, log float64) *constant {
	whole := a == math.Floor(a) && b == math.Floor(b) && a+b <= 16
	next := &[4]constant{{a: a, b: b, log: log, value: math.Exp(log), whole: whole}}
	if recent := cs.recent.Load(); recent != nil {
		copy(next[1:], recent[:])
	}
	cs.recent.Store(next)
	return &next[0]
}
