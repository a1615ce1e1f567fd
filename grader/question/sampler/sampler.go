// Package sampler is the kind of question that asks for n independent samples of a target.
package sampler

import (
	"context"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/question/iid"
	"mcgrade/grader/question/vector"
	"mcgrade/grader/question/view"
	"mcgrade/grader/spec"
)

var targetKey = spec.Key{Name: "target", Type: spec.AnyOf(iid.TargetKey.Type, spec.MultiNormalType), Doc: iid.TargetKey.Doc}

// Kind is the sampler question.
var Kind = &question.Kind{
	Name:       "sampler",
	Keys:       slices.Concat([]spec.Key{question.FunctionKey, targetKey, iid.DrawsKey}, iid.CountKeys, view.Keys),
	Settings:   iid.Settings,
	Tolerances: []*spec.Setting{iid.Tolerance},
	CaseKeys:   []spec.Key{targetKey},
	Signs:      view.Signs,
	Reserved:   iid.Reserved,
	Decode:     decode,
}

const result = "samples"

type task struct{ *iid.Plan }

func decode(d *question.Draft) question.Task {
	if view.AreRows(d) {
		return vector.Decode(d)
	}
	for _, m := range d.Mistakes() {
		m.Signs.Get("view").Fail("remove it, or add returns: matrix", "only rows have views")
	}
	plan := iid.ReadPlan(d, call.Signature{Out: []call.Field{{Name: result, Type: call.Vector}}})
	plan.ReadTargets(d, true)
	return task{plan}
}

func (t task) Begin(env question.Env) question.Judge {
	return t.Judge(env, func(r *iid.Result) iid.Steps {
		return iid.Steps{Examine: func(ctx context.Context) error {
			err := r.CheckScalars(ctx, result)
			r.CheckCount()
			return err
		}}
	})
}
