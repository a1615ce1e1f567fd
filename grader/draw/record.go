package draw

import "slices"

// This file is the grader's alone, and is not part of the kit.

// Add counts another run's draws with r's. The order is lost.
func (r *Record) Add(other Record) {
	r.Total += other.Total
	r.Sequence = nil
	for kind, count := range other.Evicted {
		r.Evicted[kind] += count
	}
	for _, t := range other.Tallies {
		i := slices.IndexFunc(r.Tallies, func(own Tally) bool { return own.Call == t.Call })
		if i < 0 {
			r.Tallies = append(r.Tallies, t)
		} else {
			r.Tallies[i].Count += t.Count
		}
	}
}

// Replay makes the draws of a run again. There are none unless the record has its Sequence.
func (r Record) Replay(seed uint64) []float64 {
	stream := NewStream(seed)
	values := make([]float64, len(r.Sequence))
	for i, tally := range r.Sequence {
		if tally == 0 {
			values[i] = stream.Uniform()
		} else {
			values[i] = stream.Draw(r.Tallies[tally].Call)
		}
	}
	return values
}
