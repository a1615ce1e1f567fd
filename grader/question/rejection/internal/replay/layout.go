package replay

import (
	"math"
)

// A layout says which draws are proposals, and which draw decided each.
type layout struct {
	match *match
	// slots are the proposals, as rising indexes in the match's places.
	slots indexes
	// decider gives the place in the history of a slot's decision, or none.
	decider func(slot int) int32
	// kept has the indexes in slots of the samples, as far as the layout goes.
	kept []int32
	// flipped is set if it is the large decisions that keep a proposal.
	flipped bool
	// oneByOne is set if each proposal has its decision beside it.
	oneByOne bool
	waits    []wait
}

const none = -1

// layout tries the ways in which people arrange their draws, and returns nil if none fits.
func (m *match) layout(keeps func(x float64) float64) *layout {
	if l := m.strided(); l != nil && l.findDeciders() {
		return l
	}
	if l := m.batched(m.smallBatches()); l != nil {
		return l
	}
	return m.batched(m.largeBatches(keeps))
}

// strided lays out trials that each take the same number of the tally's draws,
// and perhaps a few more after an acceptance, such as for a sign.
func (m *match) strided() *layout {
	const mostExtra, leastSeen = 3, 5
	shortest := int32(math.MaxInt32)
	for i, k := range m.kept[1:] {
		shortest = min(shortest, k-m.kept[i])
	}
	var stride int32
	seen := 0
	for i, k := range m.kept[1:] {
		longer := k - m.kept[i] - shortest
		if stride == 0 || longer%stride != 0 {
			stride = gcd(longer, stride)
		}
		if longer == 0 {
			seen++
		}
	}
	// The shortest gap is one trial only if it is too common to be two.
	extra := shortest - stride
	if stride == 0 || extra < 0 || extra > mostExtra || seen < leastSeen {
		return nil
	}
	l := &layout{match: m, kept: make([]int32, 0, len(m.kept))}
	at := m.kept[0] % stride
	for _, k := range m.kept {
		l.slots.add(at, stride, int((k-at)/stride)+1)
		l.kept = append(l.kept, int32(l.slots.count-1))
		at = k + stride + extra
	}
	l.slots.add(at, stride, max(m.places.count-int(at-stride)-1, 0)/int(stride))
	return l
}

func gcd(a, b int32) int32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// findDeciders looks for the draws that tell kept proposals from dropped ones:
// beside each proposal, or at the same rank among another tally's draws.
func (l *layout) findDeciders() bool {
	m := l.match
	var best func(slot int) int32
	bestZ := 0.0
	try := func(decider func(slot int) int32) (isBest bool) {
		if !l.mayReach(decider, math.Abs(bestZ)) {
			return false
		}
		z := l.zScore(decider)
		if math.Abs(z) <= math.Abs(bestZ) {
			return false
		}
		best = decider
		bestZ = z
		return true
	}
	for _, offset := range []int{1, -1, 2, -2, 3, -3} {
		if try(l.beside(offset)) {
			l.oneByOne = true
		}
	}
	for tally, t := range m.history.record.Tallies {
		if tally == m.tally || t.Count < len(l.kept) {
			continue
		}
		places := m.history.places(tally)
		// Pilot proposals have no decisions, so the two may line up only at the end.
		for _, shift := range []int{0, places.count - l.slots.count} {
			if try(byRank(places, shift)) {
				l.oneByOne = false
			}
		}
	}
	return l.adopt(best, bestZ)
}

// byRank makes deciders of another tally's draws, in their order.
func byRank(places *indexes, shift int) func(slot int) int32 {
	return func(slot int) int32 {
		if slot+shift < 0 || slot+shift >= places.count {
			return none
		}
		return places.at(slot + shift)
	}
}

// place is where in the history a slot's proposal was drawn.
func (l *layout) place(slot int) int32 { return l.match.places.at(int(l.slots.at(slot))) }

// beside makes a decider of the draw at an offset from each slot's own, unless that is another proposal.
func (l *layout) beside(offset int) func(slot int) int32 {
	draws := len(l.match.history.values)
	spacing := int(l.slots.spacing() * l.match.places.spacing())
	canMeet := spacing == 0 || offset%spacing == 0
	return func(slot int) int32 {
		place := l.place(slot) + int32(offset)
		if place < 0 || int(place) >= draws {
			return none
		}
		for other := max(slot+min(offset, 1), 0); canMeet && other <= min(slot+max(offset, -1), l.slots.count-1); other++ {
			if l.place(other) == place {
				return none
			}
		}
		return place
	}
}

// adopt takes the deciders if their z-score is far beyond chance.
func (l *layout) adopt(decider func(slot int) int32, z float64) bool {
	const decisive = 8 // standard errors
	if math.Abs(z) < decisive {
		return false
	}
	l.flipped = z > 0
	l.decider = decider
	return true
}

// zScore is how much larger some draws are for kept proposals than for dropped ones, in standard errors.
func (l *layout) zScore(decider func(slot int) int32) float64 {
	return l.zScoreOf(decider, zScoreTrials)
}

const zScoreTrials = 4000

// mayReach looks at a few trials, which is enough to rule out a decider that is far behind the best.
func (l *layout) mayReach(decider func(slot int) int32, z float64) bool {
	const factor, luck = 4, 6 // on the z-score, and in standard errors
	return z <= factor*luck || z <= factor*(luck+math.Abs(l.zScoreOf(decider, zScoreTrials/(factor*factor))))
}

// zScoreOf stops when it is as precise as it would be with enough of the kept, and of the dropped.
func (l *layout) zScoreOf(decider func(slot int) int32, enough float64) float64 {
	var sums, counts [2]float64
	next := 0
	for slot := int(l.kept[0]); next < len(l.kept) && 2*counts[0]*counts[1] <= enough*(counts[0]+counts[1]); slot++ {
		side := 0
		if int(l.kept[next]) == slot {
			side = 1
			next++
		}
		if place := decider(slot); place != none {
			sums[side] += l.match.history.uniform(place)
			counts[side]++
		}
		if next == zScoreTrials && counts[1] == 0 {
			break
		}
	}
	if min(counts[0], counts[1]) == 0 {
		return 0
	}
	return (sums[1]/counts[1] - sums[0]/counts[0]) / math.Sqrt((1/counts[0]+1/counts[1])/12)
}

// A wait is the trials after one acceptance, up to and including the next.
type wait struct{ from, to int32 }

func (w wait) length() int { return int(w.to - w.from + 1) }

// findWaits leaves out those too long to be chance: they hold proposals that were never looked at.
func (l *layout) findWaits() {
	l.waits = make([]wait, 0, len(l.kept))
	for i, k := range l.kept[1:] {
		if w := (wait{l.kept[i] + 1, k}); !l.isUnused(w.length()) {
			l.waits = append(l.waits, w)
		}
	}
}

// isUnused reports whether so many proposals in a row with none kept is beyond chance.
func (l *layout) isUnused(proposals int) bool {
	const beyondChance = 40 // times the mean wait, which is passed once in e^40
	return proposals*(len(l.kept)-1) > beyondChance*int(l.kept[len(l.kept)-1]-l.kept[0])
}

// uniform is a slot's decision, turned so that small values keep the proposal. It is NaN if no draw decided it.
func (l *layout) uniform(slot int32) float64 {
	place := l.decider(int(slot))
	if place == none {
		return math.NaN()
	}
	return l.uniformAt(place)
}

// uniformAt is the same for the decision at a place in the history.
func (l *layout) uniformAt(place int32) float64 {
	if l.flipped {
		return 1 - l.match.history.uniform(place)
	}
	return l.match.history.uniform(place)
}
