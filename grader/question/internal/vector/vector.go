// Package vector is the sampler question whose samples are rows: points, paths or arrival times.
package vector

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/question/internal/runner"
	"mcgrade/grader/question/internal/view"
)

const result = "samples"

type task struct {
	question *question.Question
	function call.Signature
	n        int
	partial  float64
	count    runner.DrawCount
	spaces   []*view.Space
	draws    []runner.Allowances
}

// A model is the record of the model answer in one case.
type model struct {
	Rows  view.Record `json:"rows"`
	N     int         `json:"n"`
	Draws float64     `json:"draws"` // for each row
	// Odd is set if it is known to work at a small odd n.
	Odd bool `json:"odd,omitempty"`
}

// Decode reads a sampler question of which [view.AreRows] holds.
func Decode(d *question.Decoder) question.Task {
	t := &task{
		question: d.Question,
		function: d.Function("function", runner.Sized(d, call.Signature{Out: []call.Field{{Name: result, Type: call.Matrix}}})),
		n:        runner.Even(int(d.Settings.Get(runner.Samples))),
		partial:  d.Settings.Get(question.PartialCredit),
		count:    runner.ReadDrawCount(d),
	}
	for _, c := range d.Cases {
		t.spaces = append(t.spaces, view.ReadSpace(d, c, d.Get(c, "target"), false))
		t.draws = append(t.draws, runner.ReadAllowances(d, c))
	}
	return t
}

func (t *task) Needs() question.Needs {
	return question.Needs{Functions: []call.Signature{t.function}, Chance: true}
}

func (t *task) Rules(words call.Words) []string {
	return []string{fmt.Sprintf("%s Return n independent rows, one for each sample. You are marked on %d, perhaps over several calls. %s"+
		" The wrong distribution earns nothing, and the right one by a wasteful or different route keeps %s. %s",
		runner.DrawRule(t.question, t.draws, words), t.n, t.spaces[0].Rule(), format.Percent(t.partial), t.count.Rule())}
}

func (t *task) Covers(i int, record question.Record) bool {
	m := question.Decode[model](record)
	return m != nil && m.N > 0 && t.spaces[i].Covers(m.Rows)
}

func (t *task) level(i int, shape view.Shape) view.Level {
	return t.spaces[i].LevelOf(t.question, len(t.spaces[i].Views(shape)))
}

func (t *task) Power(records []question.Record) question.Power {
	power := question.Power{N: t.n}
	for i, space := range t.spaces {
		m := question.Decode[model](records[i])
		power.N = min(power.N, m.N)
		space.Note(&power, m.Rows, view.Count{Key: runner.Samples.Name, N: m.N, Most: int(runner.Samples.Hi)}, t.level(i, m.Rows.Shape), 0)
	}
	return power
}

// Resembles implements [question.Recogniser].
func (t *task) Resembles(records []question.Record, value call.Value) bool {
	for i, space := range t.spaces {
		m := question.Decode[model](records[i])
		if m != nil && space.Resembles(m.Rows, value) {
			return true
		}
	}
	return false
}

func (t *task) Begin(env question.Env) question.Judge { return &judge{task: t, env: env} }

type judge struct {
	task *task
	env  question.Env
	question.Causes
}

func (j *judge) Case(ctx context.Context, i int) (question.Verdict, error) {
	t := j.task
	m := question.Recorded[model](j.env, i)
	sampler := view.Sampler{Func: j.env.Funcs[t.function.Name], Result: result, Env: j.env, Case: t.question.Cases[i]}
	budget := runner.MostBudget
	if m == nil {
		pilot, failed, err := sampler.Pilot(ctx)
		if pilot == nil {
			return failed, err
		}
		m = &model{Rows: view.Record{Shape: t.spaces[i].ShapeOf(pilot)}}
	} else {
		budget = runner.Budget(m.Draws, t.count.Need())
	}
	rows := t.spaces[i].NewRows(m.Rows.Shape, j.env.Words)
	rows.Reserve(t.n)
	run, wrong, err := sampler.Draw(ctx, view.Order{N: t.n, MeanLength: m.Rows.Shape.MeanLength, Budget: budget, Allowed: &t.draws[i]}, rows.Add)
	if err != nil || run.Reply.Failure != nil {
		return run.Failed(), err
	}
	v := question.Verdict{Output: run.Reply.Output}
	if wrong != nil {
		j.Add(t.question.Cases[i], wrong.Check(&v))
		return v, nil
	}
	if j.env.IsReference() {
		m = &model{Rows: rows.Record(), N: run.N, Draws: run.Draws(), Odd: true}
	}
	distributed, finding := j.examine(i, &v, run, rows, m)
	var odd runner.OddResult
	if distributed && m.Odd {
		odd, err = runner.OddCall{
			Run: run, Env: j.env, Case: sampler.Case,
			Request: func(n int) call.Request { return sampler.Request(n, m.Rows.Shape.MeanLength) },
			Results: []string{result},
			Main:    rows.First(),
		}.Check(ctx, &v)
	}
	v.Award(distributed && !v.Forfeit, t.partial)
	j.Add(t.question.Cases[i], finding, odd.Finding)
	if j.env.IsReference() {
		m.Odd = odd.Passed
		v.Record = question.Encode(m)
	}
	return v, err
}

// examine makes the checks of a run, and explains any that fail.
func (j *judge) examine(i int, v *question.Verdict, run *runner.Run, rows *view.Rows, m *model) (distributed bool, why question.Finding) {
	t := j.task
	var law question.Verdict
	distributed = rows.Check(&law, m.Rows, t.level(i, m.Rows.Shape))
	if forbidden := t.draws[i].Check(v, run.Reply.Draws, rows.Random(), j.env.Words); forbidden != nil {
		return false, forbidden
	}
	v.Checks = slices.Concat(v.Checks, law.Checks)
	wrongCount := t.count.Check(v, run.Reply.Draws.Total, run.N, 1)
	run.CheckBudget(v)
	v.Figures = rows.Figures(m.Rows)
	v.Remarks = append(v.Remarks, rows.Remarks()...)
	if !distributed {
		return false, rows.Explain(m.Rows)
	}
	return true, cmp.Or(wrongCount, run.Wasted())
}
