package r

import (
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/lang/r/script"
)

// This file writes what the harness's receive functions read.

func (r *process) sendScript() {
	f := r.function
	r.wire.putCount(len(f.answer.Steps))
	for _, step := range f.answer.Steps {
		r.wire.putNumbers(float64(step.Script), flag(step.Statement.MakesFunction() || step.Statement == f.answer.Definition))
		r.wire.putTexts(step.Statement.Assigns)
		r.wire.putText(step.Statement.Text(f.program.mend))
	}
	r.wire.putTexts(f.values)
}

func (r *process) sendSignature() {
	f := r.function
	index := slices.IndexFunc(f.answer.Steps, func(s script.Step) bool { return s.Statement == f.answer.Definition })
	r.wire.putNumbers(float64(index+1), float64(f.answer.CalledAt+1))
	r.wire.putText(f.signature.R.Name)
	r.wire.putText(f.signature.R.Density)
	for _, fields := range [][]call.Field{parameters(f.signature), results(f.signature)} {
		r.wire.putCount(len(fields))
		for _, field := range fields {
			r.wire.putNumbers(float64(field.Type), flag(field.Optional), flag(field.IsIndex))
			r.wire.putText(field.Label)
		}
	}
}

func (e *exchange) sendRequest() {
	w := e.process.wire
	signature := e.process.function.signature
	w.putNumbers(float64(e.request.Calls), float64(e.request.Size), flag(e.request.Sequence))
	w.putNumbers(e.probe()...)
	w.putTexts(slices.DeleteFunc(slices.Clone(e.request.Banned), func(name string) bool { return !Language{}.CanCall(name) }))
	for _, values := range e.request.Args[:len(parameters(signature))] {
		var counts, numbers []float64
		for _, v := range values {
			counts = append(counts, float64(len(v.Data)))
			numbers = append(numbers, v.Data...)
		}
		w.putNumbers(counts...)
		w.putCount(len(values[0].Rows))
		w.putNumbers(numbers...)
	}
}

// probe is a point, the given density there and its logarithm, and the error that is allowed in them.
// It is nil unless the answer is to call R's own density, which is then its last parameter.
func (e *exchange) probe() []float64 {
	if e.process.function.signature.R.Density == "" {
		return nil
	}
	last := len(e.request.Args) - 1
	x := e.request.Args[last][0].Number()
	y := e.given[last](x)
	return []float64{x, y, math.Log(y), 1e-9 * y}
}
