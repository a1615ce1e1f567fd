package dist

import (
	"math"
	"slices"

	"mcgrade/grader/draw"
)

// An Envelope answers questions about covering a target f with M times a
// proposal g. Both densities are normalised, so a valid M accepts 1/M.
type Envelope struct {
	Target, Proposal *Law
	// Best is the supremum of f/g: the least M that covers everything. It is
	// huge or infinite if the proposal's tail is too light.
	Best  float64
	nodes []node
}

// A node is a point that stands for a little of the target's mass.
type node struct{ x, mass, ratio float64 }

// NewEnvelope tabulates f/g over the target.
func NewEnvelope(target, proposal *Law) *Envelope {
	e := &Envelope{Target: target, Proposal: proposal}
	if target.Discrete {
		const tail, mostAtoms = 1e-12, 1 << 14 // the tail is far under any mass that an envelope may miss
		for _, x := range target.Atoms(tail, mostAtoms) {
			e.nodes = append(e.nodes, e.nodeAt(x, 1))
		}
		e.Best = e.supremum()
		return e
	}
	// Quantiles even in log-odds reach both tails. The midpoint rule runs between them.
	const panels, steps, reach = 192, 16, 20.0
	e.nodes = make([]node, 0, panels*steps)
	lo := target.Quantile(1 / (1 + math.Exp(reach)))
	for i := 1; i <= panels; i++ {
		hi := target.Quantile(1 / (1 + math.Exp(reach*(1-2*float64(i)/panels))))
		width := (hi - lo) / steps
		for j := range steps {
			e.nodes = append(e.nodes, e.nodeAt(lo+(float64(j)+0.5)*width, width))
		}
		lo = hi
	}
	e.Best = e.supremum()
	return e
}

func (e *Envelope) nodeAt(x, width float64) node {
	logF := e.Target.LogProb(x)
	return node{x, math.Exp(logF) * width, e.ratioTo(logF, x)}
}

// Ratio is f(x)/g(x), and 0 where f is.
func (e *Envelope) Ratio(x float64) float64 { return e.ratioTo(e.Target.LogProb(x), x) }

func (e *Envelope) ratioTo(logF, x float64) float64 {
	log := logF - e.Proposal.LogProb(x)
	if math.IsNaN(log) {
		return 0
	}
	return draw.FastExp(log) // a replay asks at every trial
}

// supremum searches the nodes and then on to the ends of the support, since
// the peak of f/g may lie where the target has no mass to speak of.
func (e *Envelope) supremum() float64 {
	first := e.nodes[0].x
	last := e.nodes[len(e.nodes)-1].x
	points := e.toward(first, e.Target.Min, last-first)
	slices.Reverse(points)
	points = slices.Concat(points, e.nodes, e.toward(last, e.Target.Max, last-first))
	peak := 0
	for i, p := range points {
		if p.ratio > points[peak].ratio {
			peak = i
		}
	}
	best := points[peak].ratio
	lo := points[max(peak-1, 0)].x
	hi := points[min(peak+1, len(points)-1)].x
	const steps = 60 // of ternary search, which narrow the peak to 3e-11 of the gap
	for range steps {
		left := lo + (hi-lo)/3
		right := hi - (hi-lo)/3
		a := e.ratioOffNodes(left)
		b := e.ratioOffNodes(right)
		best = max(best, a, b)
		if a < b {
			lo = left
		} else {
			hi = right
		}
	}
	return best
}

// ratioOffNodes is f/g off the nodes. It passes over a point where g is 0: the nodes
// show any gap that matters, and far out a formula's 0 is only underflow.
func (e *Envelope) ratioOffNodes(x float64) float64 {
	if e.Target.Discrete {
		x = math.Round(x)
	}
	if math.IsInf(e.Proposal.LogProb(x), -1) {
		return 0
	}
	return e.Ratio(x)
}

// toward returns points that lead from x toward end in geometric steps.
func (e *Envelope) toward(x, end, span float64) []node {
	var points []node
	for k := 1.0; k <= 160; k++ {
		at := end + (x-end)*math.Exp2(-k/4)
		if math.IsInf(end, 0) {
			at = x + math.Copysign(span*math.Exp2(k/8-6), end)
		}
		points = append(points, node{x: at, ratio: e.ratioOffNodes(at)})
	}
	return points
}

// Missed is the mass that m·g leaves uncovered: the integral of max(0, f - m·g).
func (e *Envelope) Missed(m float64) float64 {
	missed := 0.0
	for _, n := range e.nodes {
		if n.ratio > m {
			missed += n.mass * (1 - m/n.ratio)
		}
	}
	return missed
}

// Rate is the acceptance rate of a sampler that uses m.
func (e *Envelope) Rate(m float64) float64 { return min((1-e.Missed(m))/m, 1) }

// Least is the smallest M that misses no more than the given mass. It is
// infinite if the proposal cannot reach that much of the target.
func (e *Envelope) Least(missed float64) float64 {
	lo := 0.5
	hi := min(e.Best, 1e12)
	if e.Missed(hi) > missed {
		return inf
	}
	for hi > lo*(1+1e-7) {
		if mid := math.Sqrt(lo * hi); e.Missed(mid) > missed {
			lo = mid
		} else {
			hi = mid
		}
	}
	return lo
}

// Shortfall is the span of the points at which m·g lies under f.
func (e *Envelope) Shortfall(m float64) (span Interval, found bool) {
	for _, n := range e.nodes {
		if n.ratio > m {
			if !found {
				span.Lo = n.x
			}
			span.Hi = n.x
			found = true
		}
	}
	if found && span.Lo == e.nodes[0].x {
		span.Lo = e.Target.Min
	}
	if found && span.Hi == e.nodes[len(e.nodes)-1].x {
		span.Hi = e.Target.Max
	}
	return span, found
}
