package iid

import (
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/stat"
)

// The measures of an error in a distribution.
var (
	// Distance is Kolmogorov and Smirnov's, whatever the sampler.
	Distance = question.Measure{Key: "distribution", Heading: "distribution"}
	// byInversion is the same for a monotone map of one uniform.
	byInversion = question.Measure{Key: "inversion", Heading: "by inversion"}
)

// A question that lets a law this far from its target through cannot tell right from wrong.
const blindDistance = 0.05

// Power implements [question.Task].
func (p *Plan) Power(records []question.Record) question.Power {
	power := question.Power{N: p.N}
	for i, c := range p.Cases {
		model := question.Decode[Model](records[i])
		power.N = min(power.N, model.N())
		standard := Standard{Target: c.Target, Model: model.Sketch, Tolerance: p.Tolerance, Alpha: p.Alpha()}
		standard.note(&power, model.N())
		standard.tryConstant(&power, model.N())
		if c.Target != nil && !p.Follow && p.Count.Exactly <= 1 && model.Draws == 1 {
			// The draw that shows the error may lie a grid cell and a gap between draws short of it.
			power.Note(byInversion, 1.25*stat.TransformLimit(model.N(), p.Tolerance, p.Alpha())-math.Log(question.Miss)/float64(model.N()))
		}
	}
	return power
}

// Sure is the least distance from the target that n samples are sure to show: one
// so far past the threshold that it is measured past it, but for the chance Miss.
func (s Standard) Sure(n int) float64 {
	if s.Target == nil {
		return stat.TwoSampleKS(0, n, s.Model.N, 2*s.Tolerance, s.Alpha).Threshold + 2*stat.Margin(n, question.Miss/2) + stat.SketchError
	}
	return stat.KS(0, n, s.Tolerance, s.Alpha).Threshold + stat.Margin(n, question.Miss)
}

func (s Standard) note(power *question.Power, n int) {
	distance := s.Sure(n)
	power.Note(Distance, distance)
	if distance > blindDistance {
		power.Weak("raise samples, or lower tolerance.distribution", "a distribution %.2g from the target may pass", distance)
	}
}

// tryConstant notes a weakness if the model answer's median, n times over, would pass.
func (s Standard) tryConstant(power *question.Power, n int) {
	constant := s.Model.Quantile(0.5)
	sample := NewSample(call.VectorOf(slices.Repeat([]float64{constant}, n)), n, s)
	sample.Check(&question.Verdict{})
	faults := sample.Faults
	if !faults.Support && !faults.Shape && !faults.LowerTail && !faults.UpperTail && !faults.Repeats {
		power.Weak("raise samples, or ask for an event that is less rare", "n copies of %g pass", constant)
	}
}
