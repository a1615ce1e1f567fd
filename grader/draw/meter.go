package draw

import "sync/atomic"

// A Kind is one of the kit's methods.
type Kind uint8

// The kinds of draw.
const (
	Uniform Kind = iota
	Exp
	Normal
	Beta
	Gamma
	Index
	Poisson
	Binomial
	Kinds // how many there are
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
	// Names are the kinds as the answer's language has them, if not as the kit does.
	Names *[Kinds]string
}

// A Meter is a stream that keeps a record.
type Meter struct {
	Stream
	Record
	pulse  func(sequence []uint8) // nil unless this is the generator being marked
	recent [PulseEvery]uint8
}

// NewMeter returns a meter that calls pulse with the sequence of every [PulseEvery]
// draws. With a nil pulse it is a student's own generator, whose use [Strayed] reports.
func NewMeter(seed uint64, pulse func(sequence []uint8)) *Meter {
	return &Meter{Stream: NewStream(seed), Record: Record{Tallies: make([]Tally, 1, MaxTallies)}, pulse: pulse}
}

var strayed atomic.Bool

// Strayed reports whether a student's own generator has been drawn from.
func Strayed() bool { return strayed.Load() }

// CountUniform records a uniform draw. If it reports true, the caller must call
// [Meter.Pulse]. They are apart so that this is inlined.
func (m *Meter) CountUniform() bool {
	m.Tallies[0].Count++
	return m.advance(0)
}

func (m *Meter) advance(tally int) bool {
	m.recent[uint(m.Total)%PulseEvery] = uint8(tally)
	m.Total++
	return uint(m.Total)%PulseEvery == 0 || m.pulse == nil
}

// Pulse does the occasional work of a draw.
func (m *Meter) Pulse() {
	if m.pulse != nil {
		m.pulse(m.recent[:])
	} else if m.Total == 1 {
		strayed.Store(true)
	}
}

// Unreported is the sequence of the draws since the last pulse.
func (m *Meter) Unreported() []uint8 { return m.recent[:m.Total%PulseEvery] }

// Note records that call gave value, and returns the value.
func (m *Meter) Note(call Call, value float64) float64 {
	// A chain's parameters change at every draw. Once that is plain, few are looked
	// up, which is still enough to show a call that is frequent.
	const flood, lookEvery = 1 << 12, 17
	tally := 0
	if m.Evicted[call.Kind] < flood || m.Total%lookEvery == 0 {
		tally = m.find(call)
		m.Tallies[tally].Count++
	} else {
		m.Evicted[call.Kind]++
	}
	if m.advance(tally) {
		m.Pulse()
	}
	return value
}

func (m *Meter) find(call Call) int {
	for i := 1; i < len(m.Tallies); i++ {
		// Field by field, since under WebAssembly comparing structs is a call.
		if t := &m.Tallies[i]; t.A == call.A && t.B == call.B && t.Kind == call.Kind {
			return i
		}
	}
	return m.open(call)
}

// open starts a tally. When there is no room the rarest call makes way, so a
// flood of distinct calls cannot hide a frequent one.
func (m *Meter) open(call Call) int {
	if len(m.Tallies) < MaxTallies {
		m.Tallies = append(m.Tallies, Tally{Call: call})
		return len(m.Tallies) - 1
	}
	rarest := 1
	for i := 2; i < MaxTallies; i++ {
		if m.Tallies[i].Count < m.Tallies[rarest].Count {
			rarest = i
		}
	}
	m.Evicted[m.Tallies[rarest].Kind] += m.Tallies[rarest].Count
	m.Tallies[rarest] = Tally{Call: call}
	return rarest
}

// A Handle is the underlying type of mc.Rand. It holds a pointer, so copying a
// Rand neither forks its stream nor rewinds its counts.
type Handle struct{ meter *Meter }

// Wrap returns a handle to m.
func Wrap(m *Meter) *Handle { return &Handle{m} }

// Meter returns what h refers to.
func (h *Handle) Meter() *Meter { return h.meter }
