package chain

import (
	"context"
	"fmt"

	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/question/internal/runner"
	"mcgrade/grader/question/internal/view"
)

func (t *task) Begin(env question.Env) question.Judge { return &judge{task: t, env: env} }

type judge struct {
	task *task
	env  question.Env
	question.Causes
}

func (j *judge) Case(ctx context.Context, i int) (question.Verdict, error) {
	a := &answer{task: j.task, env: j.env, index: i, asked: j.task.cases[i], model: question.Recorded[model](j.env, i)}
	err := a.judge(ctx)
	j.Add(a.question(), a.findings...)
	return a.verdict, err
}

// An answer is one case as it is being judged.
type answer struct {
	task   *task
	env    question.Env
	index  int
	asked  *chainCase
	model  *model
	starts [][]float64
	// shortenedBurnIn is set if the last that was run was chosen to be shorter than usual.
	shortenedBurnIn bool

	// skip is how many of the states that are returned are only the start. It is nil until that is seen.
	skip *int
	// extra is 1 if the start is returned as well as n states.
	extra          int
	odd            runner.OddResult
	varyingLengths bool

	// ends are the last states of the short chains, and settled those of some
	// longer ones, which are run only if marks are lost.
	ends, settled *view.Rows
	steps         *steps
	motion        motion
	trace         []float64

	faults   faults
	verdict  question.Verdict
	findings []question.Finding
}

type faults struct {
	ends, settled, kernel bool
	// slow is the view in which it mixes too slowly, if there is one, and folded is set if that is only about the centre.
	slow   string
	folded bool
}

func (a *answer) question() *question.Case { return a.task.question.Cases[a.index] }

func (a *answer) level() view.Level { return a.task.level(a.asked, a.model.Target) }

func (t *task) level(c *chainCase, target view.Record) view.Level {
	// The views meet short chains and long ones, and the tests of mixing are as many as one column's.
	views := len(c.space.Views(target.Shape))
	return c.space.LevelOf(t.question, 2*views+len(t.newSteps(c, target).columns())+1)
}

func (a *answer) judge(ctx context.Context) error {
	if !a.env.IsReference() {
		a.loadStarts()
	} else if done, err := a.recordTarget(ctx); !done {
		return err
	}
	a.ends = a.asked.space.NewRows(a.model.Target.Shape, a.env.Words)
	a.steps = a.task.newSteps(a.asked, a.model.Target)
	a.ends.Reserve(len(a.starts))
	a.steps.reserve(len(a.starts))
	if !a.task.freeKernel && !a.env.IsReference() {
		a.steps.followOneLag()
	}
	short := a.order(shortStream, a.starts, a.task.states)
	short.allowed = &a.task.draws[a.index]
	run, wrong, err := a.runChains(ctx, short, func(path [][]float64) {
		a.ends.Add(path[len(path)-1])
		a.steps.add(path)
	})
	if err != nil || !a.completed(run, wrong) {
		return err
	}
	a.verdict.Output = run.Reply.Output
	a.motion = a.steps.motion()
	if done, err := a.runTrace(ctx); !done {
		return err
	}
	if a.extra > 0 {
		a.verdict.Remarks = append(a.verdict.Remarks, "it returns its start and then n states, where n in all were asked for")
	}
	if a.env.IsReference() {
		a.record(run)
	}
	if a.checkMethod(run) && a.checkMoves() {
		err = a.examine(ctx, run)
	}
	if a.env.IsReference() {
		a.model.Odd = a.odd.Passed
		a.verdict.Record = question.Encode(a.model)
	}
	a.verdict.Figures = a.figures()
	return err
}

// completed reports whether a run gave what was asked for, and if not says why.
func (a *answer) completed(run *runner.Run, wrong *view.WrongSize) bool {
	if run.Reply.Failure != nil {
		a.verdict = run.Failed()
		return false
	}
	if wrong == nil {
		return true
	}
	a.verdict.Output = run.Reply.Output
	finding := wrong.Check(&a.verdict)
	if a.varyingLengths && wrong.Value.Len < wrong.Asked {
		finding = question.Found(droppedKind,
			"there are fewer than n states, and their number varies; when a proposal is rejected, store the current state again")
	}
	a.findings = append(a.findings, finding)
	return false
}

func (a *answer) record(run *runner.Run) {
	m := a.model
	m.Draws = run.Draws()
	m.Motion = a.motion
	m.Autocorrelation = autocorrelation(a.trace)
	m.Steps = view.Columns{}
	for _, c := range a.steps.columns() {
		m.Steps[c.Name] = c.Record()
	}
}

func (a *answer) checkMethod(run *runner.Run) bool {
	// A chain may be a fixed map. One that steps just as a random model answer does is not.
	random := 0
	first := a.steps.first
	hardlyDraws := run.Draws() < a.model.Draws/100
	if hardlyDraws && first != nil && first.Resembles(a.model.Steps[first.Name]) {
		random = a.steps.chains - a.steps.frozen
	}
	a.findings = append(a.findings, a.task.draws[a.index].Check(&a.verdict, run.Reply.Draws, random, a.env.Words))
	return !a.verdict.Forfeit
}

func (a *answer) checkMoves() bool {
	const expected = "a chain that moves"
	if a.steps.frozen < a.steps.chains {
		return a.verdict.Require("moves", true, expected, fmt.Sprintf("it does, in %s of its first steps", format.Share(a.motion.Moves)))
	}
	a.findings = append(a.findings, a.frozen())
	a.verdict.Require("moves", false, expected, fmt.Sprintf("none of %d chains did", a.steps.chains))
	a.verdict.Award(false, 0)
	return false
}

func (a *answer) examine(ctx context.Context, run *runner.Run) error {
	v := &a.verdict
	a.faults.ends = !a.checkStates(v, a.ends, a.task.states)
	// How a chain moves matters only if it keeps the target.
	moves := v
	if a.faults.ends {
		moves = &question.Verdict{}
	}
	for _, c := range a.steps.columns() {
		a.faults.kernel = !c.Check(moves, a.model.Steps[c.Name], a.level()) || a.faults.kernel
	}
	if a.task.freeKernel {
		a.checkMixing(moves)
	}
	run.CheckBudget(v)
	v.Remarks = append(v.Remarks, a.ends.Remarks()...)
	if err := a.checkOdd(ctx, run); err != nil {
		return err
	}
	if v.AllPassed() {
		v.Award(true, a.task.partial)
		return nil
	}
	if err := a.settle(ctx, run.N); err != nil {
		return err
	}
	v.Award(!a.faults.ends && !a.faults.settled, a.task.partial)
	return a.explain(ctx, run)
}

func (a *answer) checkStates(v *question.Verdict, rows *view.Rows, n int) bool {
	from := len(v.Checks)
	passed := rows.Check(v, a.model.Target, a.level())
	v.Label(from, fmt.Sprintf("%d steps after a start drawn from the target, ", n-1))
	return passed
}

// settledStates is the n of the longer chains.
func (t *task) settledStates() int { return 10*t.states + 1 }

// settle runs longer chains, which show a wrong target that a slow chain has
// hardly set out for in a few steps, and show what that target is. They are
// fewer than the short ones that the answer could afford, so that they take about as long.
func (a *answer) settle(ctx context.Context, afforded int) error {
	rows := a.asked.space.NewRows(a.model.Target.Shape, a.env.Words)
	count := afforded / 10
	if afforded == len(a.starts) {
		count = max(count, min(afforded, 10_000))
	}
	n := a.task.settledStates()
	long := a.order(longStream, a.starts[:count], n)
	long.least = leastChains / 10
	run, wrong, err := a.runChains(ctx, long, func(path [][]float64) { rows.Add(path[len(path)-1]) })
	if err != nil || run.Reply.Failure != nil || wrong != nil {
		return err
	}
	a.settled = rows
	v := &a.verdict
	if a.faults.ends {
		v = &question.Verdict{}
	}
	a.faults.settled = !a.checkStates(v, rows, n)
	return nil
}
