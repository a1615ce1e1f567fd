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
	Kinds // how many there are
)

func (k Kind) String() string {
	return [...]string{"Uniform", "Exp", "Normal", "Beta", "Gamma"}[k]
}

// Arity is the number of parameters that the method takes.
func (k Kind) Arity() int { return min(int(k), 2) }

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
	// LogSize is how many of the first draws a meter remembers.
	LogSize = 16384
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
	// Values are the first draws, and Sources the index of each one's tally.
	// Sources cannot be trusted after an eviction.
	Values  []float64
	Sources []uint8
}

// A Meter is a stream that keeps a record.
type Meter struct {
	Stream
	Record
	pulse func() // nil unless this is the generator being marked
	due   int    // the total at which a draw next needs attention
}

// NewMeter returns a meter that calls pulse every [PulseEvery] draws. With a
// nil pulse it is a student's own generator, whose use [Strayed] reports.
func NewMeter(seed uint64, pulse func()) *Meter {
	return &Meter{Stream: NewStream(seed), Record: Record{Tallies: make([]Tally, 1, MaxTallies)}, pulse: pulse}
}

var strayed atomic.Bool

// Strayed reports whether a student's own generator has been drawn from.
func Strayed() bool { return strayed.Load() }

// Count records a draw under the given tally. If it reports true, the caller
// must pass the draw to [Meter.Attend]. They are apart so that Count is inlined.
func (m *Meter) Count(tally int) bool {
	m.Tallies[tally].Count++
	m.Total++
	return m.Total >= m.due
}

// Attend does the occasional work of a draw: logging and pulsing.
func (m *Meter) Attend(tally int, value float64) {
	m.due = m.Total + PulseEvery
	if m.pulse == nil {
		strayed.Store(true)
		return
	}
	if m.Total <= LogSize {
		m.Values = append(m.Values, value)
		m.Sources = append(m.Sources, uint8(tally))
	}
	if m.Total < LogSize {
		m.due = 0
	}
	if m.Total%PulseEvery == 0 {
		m.pulse()
	}
}

// Note records that call gave value, and returns the value.
func (m *Meter) Note(call Call, value float64) float64 {
	tally := 1
	for tally < len(m.Tallies) && m.Tallies[tally].Call != call {
		tally++
	}
	if tally == len(m.Tallies) {
		tally = m.open(call)
	}
	if m.Count(tally) {
		m.Attend(tally, value)
	}
	return value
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
