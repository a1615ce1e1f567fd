package plan

import (
	"cmp"
	"context"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/question/internal/iid"
	"mcgrade/grader/question/internal/runner"
	"mcgrade/grader/report"
)

// A Result is one case as it is being judged.
type Result struct {
	Plan  *Plan
	Case  *Case
	Index int
	Env   question.Env
	Stage Stage
	Run   *runner.Run
	// Model is nil while the model answer itself is being judged.
	Model   *Model
	Verdict question.Verdict
	// Record is what this run would leave, as the model answer.
	Record Model

	// Sample is the first, and is the one that is explained.
	Sample *iid.Sample
	// Drawn is the sample for the figures, if that is not the first.
	Drawn *iid.Sample
	// Distributed is set if the samples are a fair sample of the target.
	Distributed bool
	// WrongCount is set if the number of draws is not what the question asks for.
	WrongCount question.Finding
	// Proof says how a replay of a first look shows every sample to be right. It is empty if it does not.
	Proof string

	steps     Steps
	forbidden question.Finding
	odd       runner.OddResult
}

// Steps are what a kind does in judging one case. Only Promises and Examine must be set.
type Steps struct {
	// Promises reports whether a probe leaves a first look worth taking.
	Promises func(ctx context.Context) (bool, error)
	// Examine makes the checks, and sets the result's Sample and Distributed. In a first look it sets its Proof too.
	Examine func(ctx context.Context) error
	// Confirm looks further at a student's answer that has passed every check.
	Confirm func(ctx context.Context) error
	// Shows reports whether the kind's own signs of known mistake k are there.
	Shows func(k int) bool
	// WhyWrong explains samples of the wrong law, ahead of the general explanations.
	WhyWrong func() question.Finding
	// WhatElse explains the marks that wrong samples would still lose once they were right.
	WhatElse func() []question.Finding
	// WhyPartial explains the marks that right samples lost, given the known mistake if there is one.
	WhyPartial func(known question.Finding) []question.Finding
	Figures    func() []report.Figure
}

// A judge marks one answer to a plan.
type judge struct {
	plan  *Plan
	env   question.Env
	steps func(*Result) Steps

	// model is that of the case in hand.
	model *Model
	sound []*Case
	lost  []*Result
	// isUnproved is set once a first look has failed, since the same code would fail it in the later cases.
	isUnproved bool
	// hang is the reply to a small run that had to be stopped.
	hang *call.Reply
}

// Judge starts to mark an answer, with the steps that its kind takes for each result.
func (p *Plan) Judge(env question.Env, steps func(*Result) Steps) question.Judge {
	return &judge{plan: p, env: env, steps: steps}
}

func (j *judge) Case(ctx context.Context, i int) (question.Verdict, error) {
	j.model = question.Recorded[Model](j.env, i)
	if !j.isUnproved && !j.env.IsReference() && j.plan.lookN(j.plan.Cases[i]) > 0 {
		proved, err := j.firstLook(ctx, i)
		if err != nil {
			return question.Verdict{}, err
		}
		if proved != nil {
			return j.conclude(proved), nil
		}
		j.isUnproved = true
	}
	r := j.newResult(i, Full)
	if err := r.run(ctx, j.afterHang(r.function())); err != nil {
		return question.Verdict{}, err
	}
	if f := r.Run.Reply.Failure; f != nil {
		if f.Cause == call.OutOfDraws && j.plan.WhyOutOfDraws != "" {
			f.Slip = "out of draws"
			f.Hint = j.plan.WhyOutOfDraws
		}
		return r.Run.Failed(), nil
	}
	if err := r.check(ctx); err != nil {
		return question.Verdict{}, err
	}
	return j.conclude(r), nil
}

func (j *judge) newResult(i int, stage Stage) *Result {
	r := &Result{Plan: j.plan, Case: j.plan.Cases[i], Index: i, Env: j.env, Stage: stage, Model: j.model}
	r.steps = j.steps(r)
	return r
}

// conclude gives the verdict on a result that has been checked.
func (j *judge) conclude(r *Result) question.Verdict {
	r.noteStage()
	r.Verdict.Award(r.Distributed, j.plan.partial)
	r.record()
	if r.Distributed {
		r.Verdict.Remarks = append(r.Verdict.Remarks, j.plan.Mistakes.Remarks(r.shows)...)
		j.sound = append(j.sound, r.Case)
	}
	if r.Verdict.Credit < 1 {
		j.lost = append(j.lost, r)
	}
	return r.Verdict
}

func (r *Result) function() call.Func { return r.Env.Funcs[r.Plan.Function.Name] }

func (r *Result) request(n int) call.Request {
	args := runner.SizedArgs(n, slices.Concat(r.Case.Case.Args, r.Case.Given))
	return call.Request{Calls: 1, Args: args, Size: n, Seed: r.Env.Stream(r.Case.Case, n), Sequence: r.Plan.Sequence}
}

// budget is the draws that each sample may take.
func (r *Result) budget() int {
	p := r.Plan
	overran := r.Model != nil && r.Model.Draws == 0 && r.Model.Sketch.N < p.n // as release 0.1.0 recorded it
	if r.Model == nil || overran {
		return runner.MostBudget
	}
	return runner.Budget(r.Model.Draws, max(p.count.Need(), r.Case.Need))
}

// run calls the sampler once, on a smaller n if the full one is too much for it.
func (r *Result) run(ctx context.Context, f call.Func) (err error) {
	p := r.Plan
	r.Run, err = runner.Series{
		Func:    f,
		Units:   p.n,
		Batch:   p.n,
		Least:   runner.LeastN,
		Size:    1,
		Budget:  r.budget(),
		Request: func(_, n int) call.Request { return r.request(n) },
	}.Run(ctx)
	return err
}

func (r *Result) check(ctx context.Context) error {
	r.Verdict.Output = r.Run.Reply.Output
	if err := r.steps.Examine(ctx); err != nil {
		return err
	}
	r.Run.CheckBudget(&r.Verdict)
	err := r.checkOdd(ctx)
	if err != nil || r.steps.Confirm == nil || !r.Verdict.AllPassed() || r.Env.IsReference() {
		return err
	}
	return r.steps.Confirm(ctx)
}

// checkOdd makes the extra call, if the samples were right.
func (r *Result) checkOdd(ctx context.Context) (err error) {
	if !r.Distributed || r.Model != nil && !r.Model.Odd {
		return nil
	}
	odd := runner.OddCall{Run: r.Run, Env: r.Env, Case: r.Case.Case, Request: r.request}
	odd.Main = runner.RowsOf(nil, call.VectorOf(r.Sample.Values[:runner.OddN]))
	for _, f := range r.Plan.Function.Out {
		if !f.Optional {
			odd.Results = append(odd.Results, f.Name)
		}
	}
	r.odd, err = odd.Check(ctx, &r.Verdict)
	r.Record.Odd = r.odd.Passed
	r.Distributed = !r.Verdict.Forfeit
	return err
}

// record leaves in the verdict what a report, or a recording, needs.
func (r *Result) record() {
	if r.Sample.Sorted == nil {
		return
	}
	if r.Env.IsReference() {
		r.Record.Sketch = &r.Sample.Sketch
		r.Record.Draws = r.Run.Draws()
		r.Verdict.Record = question.Encode(r.Record)
		return
	}
	r.Verdict.Figures = cmp.Or(r.Drawn, r.Sample).Figures()
	if r.steps.Figures != nil && r.Verdict.Figures != nil {
		r.Verdict.Figures = append(r.Verdict.Figures, r.steps.Figures()...)
	}
}

// Take prepares one of the function's results to be judged against the case's target.
func (r *Result) Take(result string) *iid.Sample {
	standard := iid.Standard{Target: r.Case.Target, Tolerance: r.Plan.Tolerance, Alpha: r.Plan.Alpha(), Words: r.Env.Words}
	if r.Model != nil {
		standard.Model = r.Model.Sketch
	}
	s := iid.NewSample(r.Run.Reply.First(result), r.Run.N, standard)
	made := r.Run.Reply.Draws
	if !r.Plan.Sequence && made.Total == r.Run.N && made.Tallies[0].Count == r.Run.N {
		s.InversionSeed = &r.Run.Request.Seed
	}
	return s
}

// CheckMethod takes the named result as the sample, and sees where its randomness came from.
func (r *Result) CheckMethod(result string) bool {
	r.Sample = r.Take(result)
	random := 0
	if r.Sample.Sorted != nil {
		random = r.Run.N - r.Sample.Ties.Most
	}
	r.forbidden = r.Case.Draws.Check(&r.Verdict, r.Run.Reply.Draws, random, r.Env.Words)
	return r.forbidden == nil
}

// CheckScalars takes the named result as the sample, and judges its method and its law.
func (r *Result) CheckScalars(ctx context.Context, result string) error {
	if !r.CheckMethod(result) {
		return nil
	}
	r.Sample.Check(&r.Verdict)
	return r.CheckQuotas(ctx, result)
}

// CheckQuotas makes the last test of the sample's law, which may take more calls, and sets Distributed.
func (r *Result) CheckQuotas(ctx context.Context, result string) error {
	// Samples that are proved to follow their draws cannot be quotas.
	if r.Stage != Full {
		r.Distributed = r.Verdict.AllPassed()
		return nil
	}
	err := r.Sample.CheckQuotas(&r.Verdict, func(calls, n int) ([]call.Value, error) {
		request := r.request(n)
		request.Calls = calls
		request.Draws = r.Run.Request.Draws * calls
		request.Sequence = false
		request.Seed = r.Env.Stream(r.Case.Case, -n)
		reply, err := r.Run.Again(ctx, request)
		return reply.Results[result], err
	})
	r.Distributed = r.Verdict.AllPassed()
	return err
}

// CheckCount holds the number of draws to the question's limit.
func (r *Result) CheckCount() {
	if r.Sample.Sorted != nil && !r.Verdict.Forfeit {
		r.WrongCount = r.Plan.count.Check(&r.Verdict, r.Run.Reply.Draws.Total, r.Run.N, 1)
	}
}

// shows reports whether all the signs of known mistake k are there.
func (r *Result) shows(k int) bool {
	// In a case where a mistake happens to be harmless, it is not what lost the mark.
	if law := r.Case.mistaken[k]; law != nil && (r.Distributed || !r.Sample.FitsInstead(law)) {
		return false
	}
	return r.steps.Shows == nil || r.steps.Shows(k)
}

func (j *judge) Diagnose() []report.Diagnosis {
	var causes question.Causes
	for _, r := range j.lost {
		causes.Add(r.Case.Case, j.explain(r)...)
	}
	return causes
}

func (j *judge) explain(r *Result) []question.Finding {
	known := func() question.Finding { return j.plan.Mistakes.Hint(r.shows) }
	switch {
	case r.Verdict.Forfeit:
		return []question.Finding{cmp.Or(r.odd.Finding, r.forbidden)}
	case r.Sample.Sorted == nil:
		return []question.Finding{question.First(r.steps.WhyWrong, r.Sample.Malformed)}
	case !r.Distributed:
		ignored := func() question.Finding { return j.ignoredParameter(r.Sample) }
		return append([]question.Finding{question.First(known, r.steps.WhyWrong, ignored, r.Sample.Explain)}, r.whatElse()...)
	}
	findings := []question.Finding{known(), r.WrongCount}
	if r.steps.WhyPartial != nil {
		findings = r.steps.WhyPartial(findings[0])
	}
	if cmp.Or(findings...) == nil {
		findings = append(findings, r.Run.Wasted())
	}
	return append(findings, r.odd.Finding)
}

func (r *Result) whatElse() (findings []question.Finding) {
	if r.WrongCount != nil {
		findings = append(findings, question.Found("wrong number of draws", "it also makes the wrong number of draws. %s", r.Plan.count.Rule()))
	}
	if r.steps.WhatElse != nil {
		findings = append(findings, r.steps.WhatElse()...)
	}
	return findings
}

func (j *judge) ignoredParameter(s *iid.Sample) question.Finding {
	for _, other := range j.sound {
		if other.Target != nil && len(other.Case.Args) > 0 && s.FitsInstead(other.Target.Law) {
			return question.Found("parameter ignored", "the samples are those for %s; the code seems to use that in place of its argument",
				other.Case.Name)
		}
	}
	return nil
}
