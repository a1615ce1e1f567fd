package mc

import (
	"math"
	"runtime"
	"sync/atomic"
)

// A constant is the normalising factor of a density with parameters a and b.
type constant struct {
	a, b       float64
	log, value float64
	whole      bool      // a and b are small whole numbers
	older      *constant // never changed once the list is shared
}

// constants lists the last few, since a rejection sampler asks for the same two
// densities millions of times.
type constants struct {
	shared atomic.Pointer[constant]
	// WebAssembly has one thread, and there an atomic load costs two calls.
	plain *constant
	count atomic.Int32
}

const oneThread = runtime.GOARCH == "wasm"

var betaConstants, gammaConstants constants

func (cs *constants) newest() *constant {
	if oneThread {
		return cs.plain
	}
	return cs.shared.Load()
}

func (c *constant) find(a, b float64) *constant {
	for c != nil && (c.a != a || c.b != b) {
		c = c.older
	}
	return c
}

func (cs *constants) keep(a, b, log float64) *constant {
	c := &constant{a: a, b: b, log: log, value: math.Exp(log), whole: a == math.Floor(a) && b == math.Floor(b) && a+b <= 16}
	// The list starts afresh now and then, so that it stays short.
	if cs.count.Add(1)%8 != 0 {
		c.older = cs.newest()
	}
	cs.shared.Store(c)
	if oneThread {
		cs.plain = c
	}
	return c
}
