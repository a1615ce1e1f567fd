package draw

import "sync/atomic"

// A Kind is a family of draws.
type Kind uint8

// The kinds of draw. The kit has a method for each as far as Binomial.
const (
	Uniform Kind = iota
	Exp
	Normal
	Beta
	Gamma
	Index
	Poisson
	Binomial
	LogNormal
	ChiSquare
	T
	Weibull
	Logistic
	Cauchy
	Geometric
	NegBinomial
	Pareto
	Laplace
	Bernoulli
	Other  // from a generator of no family that a spec can name
	Hidden // made by a library's function that is not known to be a generator
	Kinds  // how many there are
)

var methods = [Kinds]struct {
	name  string
	arity int
}{
	Uniform:  {"Uniform", 0},
	Exp:      {"Exp", 1},
	Normal:   {"Normal", 2},
	Beta:     {"Beta", 2},
	Gamma:    {"Gamma", 2},
	Index:    {"Index", 1},
	Poisson:  {"Poisson", 1},
	Binomial: {"Binomial", 2},

	LogNormal:   {"LogNormal", 2},
	ChiSquare:   {"ChiSquare", 1},
	T:           {"T", 1},
	Weibull:     {"Weibull", 2},
	Logistic:    {"Logistic", 2},
	Cauchy:      {"Cauchy", 2},
	Geometric:   {"Geometric", 1},
	NegBinomial: {"NegBinomial", 2},
	Pareto:      {"Pareto", 2},
	Laplace:     {"Laplace", 2},
	Bernoulli:   {"Bernoulli", 1},
	Other:       {"Other", 0},
	Hidden:      {"Hidden", 0},
}

func (k Kind) String() string { return methods[k].name }

// Arity is the number of parameters that the method takes.
func (k Kind) Arity() int { return methods[k].arity }

// A Call is a kind of draw with its parameters. Unused ones are 0.
type Call struct {
	Kind Kind
	A, B float64
}

// A Tally is how often one call was made.
type Tally struct {
	Call
	Count int
}

const (
	// MaxSequence is the most draws whose order is kept, and so the most that are
	// held in memory to be followed. It is above the usual budget.
	MaxSequence = 1 << 24
	// PulseEvery is the number of draws between two pulses.
	PulseEvery = 1024
	// MaxTallies is how many distinct calls a meter tells apart.
	MaxTallies = 16
)

// A Record is what a meter has seen.
type Record struct {
	Total int
	// Tallies starts with the uniform draws, even if there were none.
	Tallies []Tally
	// Evicted counts, by kind, the rarest calls once there are too many to tally.
	Evicted [Kinds]int
	// Sequence has the index of each draw's tally, if that was asked for and there
	// were not too many. With the seed it gives every draw again. It cannot be
	// trusted after an eviction.
	Sequence []uint8
	// Substreams is set if each tally had a stream of its own.
	Substreams bool
	// Shortest is the length of the shortest vector of draws that was made at once, or 0 if none is known of.
	Shortest int
	// Names are the kinds as the answer's language has them, if not as the kit does.
	Names *[Kinds]string
}

// A Meter is a stream that keeps a record. Under WebAssembly every call and
// every touch of memory is dear, so the commonest draw, a uniform, is only
// added to the total, and the rest of its record is worked out afterwards.
type Meter struct {
	Stream
	Total int

	due     int                    // the Total at which to pulse
	pulse   func(sequence []uint8) // nil unless this is the generator being marked
	recent  [PulseEvery]uint8
	tallies [MaxTallies]Tally
	opened  int   // how many tallies are in use
	latest  uint8 // the tally that was last added to
	evicted [Kinds]int
}

// NewMeter returns a meter that calls pulse with the sequence of every [PulseEvery]
// draws. With a nil pulse it is a student's own generator, whose use [Strayed] reports.
func NewMeter(seed uint64, pulse func(sequence []uint8)) *Meter {
	m := &Meter{Stream: NewStream(seed), due: PulseEvery, pulse: pulse, opened: 1}
	if pulse == nil {
		m.due = 1
	}
	return m
}

var strayed atomic.Bool

// Strayed reports whether a student's own generator has been drawn from.
func Strayed() bool { return strayed.Load() }

// Record is what has been drawn so far, without its sequence.
func (m *Meter) Record() Record {
	r := Record{Total: m.Total, Tallies: append([]Tally{}, m.tallies[:m.opened]...), Evicted: m.evicted}
	others := 0
	for _, t := range r.Tallies {
		others += t.Count
	}
	for _, count := range r.Evicted {
		others += count
	}
	r.Tallies[0].Count = m.Total - others
	return r
}

// Count records a draw, as a uniform unless [Meter.Note] has said otherwise.
// If it reports true, the caller must call [Meter.Pulse]. They are apart so that this is inlined.
func (m *Meter) Count() bool {
	m.Total++
	return m.Total == m.due
}

// Pulse does the occasional work of a draw.
func (m *Meter) Pulse() {
	if m.pulse == nil {
		strayed.Store(true)
		return
	}
	m.due += PulseEvery
	m.pulse(m.recent[:])
	clear(m.recent[:])
}

// Unreported is the sequence of the draws since the last pulse.
func (m *Meter) Unreported() []uint8 { return m.recent[:m.Total%PulseEvery] }

// Repeat records a draw that has the call last noted, and reports false of any other, which
// [Meter.Note] must then be told of. It is small enough to be inlined, so it leaves pulses to Note too.
func (m *Meter) Repeat(kind Kind, a, b float64) bool {
	t := &m.tallies[m.latest%MaxTallies]
	if t.A != a || t.B != b || t.Kind != kind || m.Total+1 == m.due {
		return false
	}
	t.Count++
	m.recent[uint(m.Total)%PulseEvery] = m.latest
	m.Total++
	return true
}

// Note records a draw of any kind but a uniform.
func (m *Meter) Note(kind Kind, a, b float64) {
	// A chain's parameters change at every draw. Once that is plain, few are looked
	// up, which is still enough to show a call that is frequent.
	const flood, lookEvery = 1 << 12, 17
	if m.evicted[kind] >= flood && uint32(m.Total)%lookEvery != 0 {
		m.evicted[kind]++
	} else {
		m.latest = m.find(kind, a, b)
		m.tallies[m.latest].Count++
		m.recent[uint(m.Total)%PulseEvery] = m.latest
	}
	if m.Count() {
		m.Pulse()
	}
}

// find is the index of a call's tally. It compares field by field, since under WebAssembly comparing structs is a call.
func (m *Meter) find(kind Kind, a, b float64) uint8 {
	for i := 1; i < m.opened; i++ {
		if t := &m.tallies[i]; t.A == a && t.B == b && t.Kind == kind {
			return uint8(i)
		}
	}
	return uint8(m.open(Call{kind, a, b}))
}

// open starts a tally. When there is no room the rarest call makes way, so a
// flood of distinct calls cannot hide a frequent one.
func (m *Meter) open(call Call) int {
	if m.opened < MaxTallies {
		m.tallies[m.opened].Call = call
		m.opened++
		return m.opened - 1
	}
	rarest := 1
	for i := 2; i < MaxTallies; i++ {
		if m.tallies[i].Count < m.tallies[rarest].Count {
			rarest = i
		}
	}
	m.evicted[m.tallies[rarest].Kind] += m.tallies[rarest].Count
	m.tallies[rarest] = Tally{Call: call}
	return rarest
}

// A Handle is the underlying type of mc.Rand. It holds a pointer, so copying a
// Rand neither forks its stream nor rewinds its counts.
type Handle struct{ meter *Meter }

// Wrap returns a handle to m.
func Wrap(m *Meter) *Handle { return &Handle{m} }

// Meter returns what h refers to.
func (h *Handle) Meter() *Meter { return h.meter }
