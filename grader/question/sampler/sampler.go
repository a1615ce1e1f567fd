// Package sampler is the kind of question that asks for n independent samples of a target.
package sampler

import (
	"context"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/question/iid"
	"mcgrade/grader/spec"
)

// Kind is the sampler question.
var Kind = &question.Kind{
	Name:       "sampler",
	Keys:       slices.Concat(iid.Keys, iid.CountKeys),
	Settings:   iid.Settings,
	Tolerances: []*spec.Setting{iid.Tolerance},
	CaseKeys:   []spec.Key{iid.TargetKey},
	Signs:      []spec.Key{iid.SamplesSign},
	Reserved:   iid.Reserved,
	Decode:     decode,
}

const result = "samples"

type task struct{ *iid.Plan }

func decode(d *question.Draft) question.Task {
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
