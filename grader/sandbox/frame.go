package sandbox

import (
	"encoding/binary"
	"errors"
	"math"

	"mcgrade/grader/draw"
)

// A frame is a guest's whole result: these sections, each a count of bytes and
// that many bytes of floats. Anything less is not a result, however the guest exited.
const (
	headSection = iota
	talliesSection
	evictedSection
	valuesSection
	sourcesSection
	samplesSection
	secondSection
	sections
)

const (
	headLength  = 8
	tallyLength = 4
)

var errFrame = errors.New("the result frame is incomplete or malformed")

func maxFrame(n int) int { return 8 * (2*n + 2*draw.LogSize + 1024) }

func appendSection(frame, section []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(frame, uint32(len(section))), section...)
}

func parseFrame(frame []byte, n int) (Outcome, error) {
	var s [sections][]float64
	for i := range s {
		if len(frame) < 4 {
			return Outcome{}, errFrame
		}
		size := uint64(binary.LittleEndian.Uint32(frame))
		if frame = frame[4:]; size%8 != 0 || size > uint64(len(frame)) {
			return Outcome{}, errFrame
		}
		s[i] = make([]float64, size/8)
		for j := range s[i] {
			s[i][j] = math.Float64frombits(binary.LittleEndian.Uint64(frame[8*j:]))
		}
		frame = frame[size:]
	}
	head := s[headSection]
	if len(frame) > 0 || len(head) != headLength {
		return Outcome{}, errFrame
	}
	out := Outcome{
		Samples: s[samplesSection], Second: s[secondSection],
		Length: whole(head[0]), SecondLength: whole(head[1]), Trials: whole(head[2]), M: head[3],
		Calls: whole(head[4]), SetupCalls: whole(head[5]), Strayed: head[6] != 0,
	}
	var ok bool
	out.Draws, ok = parseRecord(whole(head[7]), s)
	if !ok || len(out.Samples) != min(out.Length, n) || len(out.Second) != min(out.SecondLength, n) {
		return Outcome{}, errFrame
	}
	return out, nil
}

func parseRecord(total int, s [sections][]float64) (draw.Record, bool) {
	r := draw.Record{Total: total, Values: s[valuesSection]}
	tallies := s[talliesSection]
	if len(tallies) == 0 || len(tallies)%tallyLength != 0 || len(s[evictedSection]) != len(r.Evicted) || len(s[sourcesSection]) != len(r.Values) {
		return r, false
	}
	for ; len(tallies) > 0; tallies = tallies[tallyLength:] {
		kind := whole(tallies[0])
		if kind < 0 || kind >= int(draw.Kinds) {
			return r, false
		}
		r.Tallies = append(r.Tallies, draw.Tally{Call: draw.Call{Kind: draw.Kind(kind), A: tallies[1], B: tallies[2]}, Count: whole(tallies[3])})
	}
	for kind, count := range s[evictedSection] {
		r.Evicted[kind] = whole(count)
	}
	for _, x := range s[sourcesSection] {
		tally := whole(x)
		if tally < 0 || tally >= min(len(r.Tallies), draw.MaxTallies) {
			return r, false
		}
		r.Sources = append(r.Sources, uint8(tally))
	}
	return r, true
}

// whole converts a count alike on every machine, however wild it is.
func whole(x float64) int {
	if math.IsNaN(x) {
		return -1
	}
	return int(min(max(x, -1<<53), 1<<53))
}
