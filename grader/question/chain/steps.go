package chain

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonumstat "gonum.org/v1/gonum/stat"

	"mcgrade/grader/dist"
	"mcgrade/grader/internal/format"
	"mcgrade/grader/question/internal/view"
)

// steps gathers how chains move. Its columns are empty where the kernel is the
// student's choice. Those of a vector are the same if time is reversed, so that a
// sweep may go in either order.
type steps struct {
	views  []view.View
	scales []view.Scale
	law    *dist.Law // nil unless it is known, and scalar

	first, last, whole *view.Column
	// byView has the first step in each view of a vector, and then all the steps.
	byView [][2]*view.Column
	// byStart has the signed first step of a scalar, from each of some bands, which end at edges.
	byStart []*view.Column
	edges   []float64

	chains, frozen int
	sums           motion
	// firsts are the first two places of the first few chains, by view.
	firsts [][2][]float64
}

// few is how many chains are enough for a figure that only a diagnosis uses.
const few = 20_000

// A motion is some means over many chains.
type motion struct {
	// Moves is the share of first steps that go anywhere, and Stride their mean size.
	Moves  float64 `json:"moves"`
	Stride float64 `json:"stride"`
	// Barker and BarkerStride are what those would be under Barker's rule, if this is Metropolis's.
	Barker       float64 `json:"barker"`
	BarkerStride float64 `json:"barker_stride"`
	// Memory is the strongest correlation of a view across the first step.
	Memory  float64 `json:"memory"`
	Reaches []reach `json:"reaches"`
}

// A reach is the mean squared distance from the start at each lag, in one view
// that is squashed to a range of 1. Folded is the same for its distance from the
// centre, which a chain that only changes sign leaves alone.
type reach struct {
	Plain  []float64 `json:"plain"`
	Folded []float64 `json:"folded"`
	// Full and FullFolded are what those tend to.
	Full       float64 `json:"full"`
	FullFolded float64 `json:"full_folded"`
}

// stays is what a step of 0 means.
const stays = "the chain to stay where it is"

func (t *task) newSteps(c *chainCase, target view.Record) *steps {
	s := &steps{views: c.space.Main(target.Shape)}
	if c.space.Law != nil {
		s.law = c.space.Law.Law
	}
	s.firsts = make([][2][]float64, len(s.views))
	for _, v := range s.views {
		s.scales = append(s.scales, target.Columns[v.Name].Scale)
		s.sums.Reaches = append(s.sums.Reaches, reach{Plain: make([]float64, t.states), Folded: make([]float64, t.states)})
	}
	if t.freeKernel {
		return s
	}
	gone := fmt.Sprintf("the distance gone in %d steps", t.states-1)
	s.first = &view.Column{Name: "the size of the first step", Zero: stays}
	s.last = &view.Column{Name: "the size of the last step", Zero: stays}
	s.whole = &view.Column{Name: gone, Zero: "the chain to end where it began"}
	if t.scalar {
		s.divideStarts()
		return s
	}
	for _, v := range s.views {
		s.byView = append(s.byView, [2]*view.Column{{Name: s.first.Name + " in " + v.Name}, {Name: gone + " in " + v.Name}})
	}
	return s
}

// divideStarts gives each state of a small discrete target a column, and otherwise each half of the target.
func (s *steps) divideStarts() {
	const mostStates = 8
	if s.law != nil && s.law.Discrete {
		s.edges = s.law.Atoms(1e-9, mostStates+1)
	}
	for _, state := range s.edges {
		s.byStart = append(s.byStart, &view.Column{Name: "the step from state " + format.Number(state), Zero: stays})
	}
	if len(s.edges) == 0 || len(s.edges) > mostStates {
		s.edges = []float64{s.scales[0].Centre, math.Inf(1)}
		s.byStart = []*view.Column{{Name: "the step from a low state", Zero: stays}, {Name: "the step from a high state", Zero: stays}}
	}
}

func (s *steps) columns() []*view.Column {
	if s.first == nil {
		return nil
	}
	all := slices.Concat([]*view.Column{s.first}, s.byStart, []*view.Column{s.whole, s.last})
	for _, pair := range s.byView {
		all = append(all, pair[:]...)
	}
	return all
}

// followOneLag leaves out of the reaches what only a record, or a test of mixing, has use for.
func (s *steps) followOneLag() {
	for k, r := range s.sums.Reaches {
		s.sums.Reaches[k] = reach{Plain: r.Plain[:2], Folded: r.Folded[:2]}
	}
}

func (s *steps) reserve(chains int) {
	for _, c := range s.columns() {
		if !slices.Contains(s.byStart, c) {
			c.Reserve(chains)
		}
	}
}

func (s *steps) add(path [][]float64) {
	s.chains++
	end := len(path) - 1
	if !slices.ContainsFunc(path[2:], func(state []float64) bool { return !same(state, path[1]) }) {
		s.frozen++
	}
	if size := distance(path[0], path[1]); size != 0 {
		s.addMove(path[0], path[1], size)
	}
	for k := range s.views {
		s.addReach(k, path)
	}
	if s.first == nil {
		return
	}
	s.first.Add(distance(path[0], path[1]))
	s.last.Add(distance(path[end-1], path[end]))
	s.whole.Add(distance(path[0], path[end]))
	for k, pair := range s.byView {
		of := s.views[k].Of
		pair[0].Add(math.Abs(change(of(path[0]), of(path[1]))))
		pair[1].Add(math.Abs(change(of(path[0]), of(path[end]))))
	}
	if s.byStart != nil {
		from := path[0][0]
		band := slices.IndexFunc(s.edges, func(edge float64) bool { return change(edge, from) <= 0 })
		if band >= 0 {
			s.byStart[band].Add(change(from, path[1][0]))
		}
	}
}

func (s *steps) addMove(from, to []float64, size float64) {
	s.sums.Moves++
	if size < 1e100 {
		s.sums.Stride += size
	}
	if s.law != nil && s.sums.Moves <= few {
		kept := 1 / (1 + math.Exp(-math.Abs(s.law.LogProb(from[0])-s.law.LogProb(to[0]))))
		s.sums.Barker += kept
		s.sums.BarkerStride += kept * size
	}
}

func (s *steps) addReach(k int, path [][]float64) {
	place := func(state []float64) float64 {
		x := s.scales[k].Squash(s.views[k].Of(state))
		if math.IsNaN(x) {
			return 0
		}
		return x
	}
	sums := &s.sums.Reaches[k]
	start := place(path[0])
	for lag, state := range path[1:len(sums.Plain)] {
		here := place(state)
		folded := math.Abs(here) - math.Abs(start)
		sums.Plain[lag+1] += (here - start) * (here - start) / 4
		sums.Folded[lag+1] += folded * folded
	}
	if s.chains <= few {
		s.firsts[k][0] = append(s.firsts[k][0], start)
		s.firsts[k][1] = append(s.firsts[k][1], place(path[1]))
	}
}

func (s *steps) motion() motion {
	chains := float64(s.chains)
	m := motion{Moves: s.sums.Moves / chains, Stride: s.sums.Stride / max(s.sums.Moves, 1)}
	m.Barker = m.Moves * s.sums.Barker / max(min(s.sums.Moves, few), 1)
	m.BarkerStride = s.sums.BarkerStride / max(s.sums.Barker, 1)
	for k, sums := range s.sums.Reaches {
		firsts := s.firsts[k]
		m.Memory = max(m.Memory, view.Association(firsts[0], firsts[1]))
		folded := slices.Clone(firsts[0])
		for i, x := range folded {
			folded[i] = math.Abs(x)
		}
		m.Reaches = append(m.Reaches, reach{
			FullFolded: 2 * gonumstat.Variance(folded, nil),
			Plain:      floats.ScaleTo(make([]float64, len(sums.Plain)), 1/chains, sums.Plain),
			Folded:     floats.ScaleTo(make([]float64, len(sums.Folded)), 1/chains, sums.Folded),
			Full:       gonumstat.Variance(firsts[0], nil) / 2,
		})
	}
	return m
}
