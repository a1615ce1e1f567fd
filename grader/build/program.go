package build

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"mcgrade/grader/disk"
	"mcgrade/grader/outline"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/source"
	"mcgrade/grader/spec"
	"mcgrade/grader/spell"
)

// A Function is one that the course asks for, as a submission has it.
type Function struct {
	Name string
	source.Position
	// Fault says why it cannot be run. Missing is set too if it was never written.
	Fault   *outline.Fault
	Missing bool
	// Suspect is the fault of some set-up code that it has to run without.
	Suspect *outline.Fault
	// Remarks are the slips that were mended on the way.
	Remarks []string
	// Choices say which version was used, of whatever is defined twice.
	Choices []string
	// WholeDivisions are the constants in it that may not be what they seem.
	WholeDivisions []string

	question *spec.Question
	answer   *outline.Answer
	program  *Program
}

// Run calls the function in a fresh sandbox. A crash comes back with the
// student's line; the error is for faults of the grader.
func (f *Function) Run(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
	built := f.program.plugin
	job.Entry = slices.Index(built.functions, f)
	out, err := f.program.module.Run(ctx, job)
	if out.Failure != nil {
		out.Failure.Position = built.blame(out.Failure, f.Position)
	}
	return out, err
}

func (p *plugin) blame(failure *sandbox.Failure, otherwise source.Position) source.Position {
	if at, ok := p.draft.Locate(failure.Trace); ok {
		return at
	}
	return otherwise
}

// A Program is a submission, built and ready to run.
type Program struct {
	Functions map[string]*Function
	Notes     []string

	toolchain *Toolchain
	outline   *outline.Outline
	written   []*Function // those that are not missing
	dir       string
	threads   int
	spent     time.Duration // of the budget for building
	plugin    *plugin
	module    *sandbox.Module
}

// An Order says what to build.
type Order struct {
	Questions []*spec.Question
	// Course is every question there is, so that another's function is not taken for a helper or a misspelling.
	Course  []*spec.Question
	Threads int
	// RealDivision builds constants such as 16/9 as R would read them, to see what they cost.
	RealDivision bool
}

// Build compiles the functions that the order's questions ask for.
func (t *Toolchain) Build(ctx context.Context, files []source.File, order Order) (*Program, error) {
	var asked []string
	for _, q := range order.Course {
		asked = append(asked, q.Functions...)
	}
	o, err := outline.Parse(files, asked, t.isStandard)
	if err != nil {
		return nil, err
	}
	if order.RealDivision {
		o.DivideAsReals()
	}
	p := &Program{Functions: map[string]*Function{}, Notes: o.Notes, toolchain: t, outline: o, threads: order.Threads}
	for _, q := range withSqueezes(order.Questions) {
		for _, name := range q.Functions {
			p.find(name, q, asked)
		}
	}
	if len(p.written) == 0 {
		return p, nil
	}
	if p.dir, err = scratchFolder(); err != nil {
		return nil, err
	}
	if err := p.load(ctx); err != nil {
		p.Close()
		return nil, err
	}
	starters := o.Starters(p.answers())
	for _, f := range p.written {
		if f.Fault == nil {
			f.Fault = f.answer.Fault()
		}
		for _, d := range o.Needs(f.answer.Decl) {
			f.Remarks = append(f.Remarks, d.Remarks...)
		}
		f.Suspect = o.Suspect(f.answer.Decl, starters)
		f.Choices = o.Choices(f.answer)
		f.WholeDivisions = o.WholeDivisions(f.answer.Decl)
	}
	return p, nil
}

func withSqueezes(questions []*spec.Question) []*spec.Question {
	all := slices.Clone(questions)
	for _, q := range questions {
		if q.Squeezes != nil {
			all = append(all, q.Squeezes)
		}
	}
	return all
}

// scratchFolder is in the cache, where what a killed grader leaves is swept up by a later one.
func scratchFolder() (string, error) {
	scratch, err := disk.Cache("scratch")
	if err != nil {
		return "", err
	}
	disk.Prune(scratch, 0, 24*time.Hour)
	return os.MkdirTemp(scratch, "")
}

// Close stops the program's sandboxes and removes its files.
func (p *Program) Close() {
	if p.module != nil {
		p.module.Close()
	}
	_ = os.RemoveAll(p.dir)
}

func (p *Program) find(name string, q *spec.Question, asked []string) {
	if p.Functions[name] != nil {
		return
	}
	f := &Function{Name: name, question: q, answer: p.outline.Answer(name), program: p}
	p.Functions[name] = f
	switch {
	case f.answer == nil:
		f.Missing = true
		f.Fault = p.absence(name, q, asked)
		f.Position = f.Fault.Position
	case f.answer.IsStub():
		f.Missing = true
		f.Position = f.answer.Position
		f.Fault = &outline.Fault{Position: f.Position, Message: name + " is not attempted"}
	default:
		f.Position = f.answer.Position
		p.written = append(p.written, f)
	}
}

func (p *Program) absence(name string, q *spec.Question, asked []string) *outline.Fault {
	fault := &outline.Fault{Message: "there is no function " + name, Hint: "write " + q.Signature(name)}
	spare := slices.DeleteFunc(p.outline.Functions(), func(d *outline.Decl) bool { return slices.Contains(asked, d.Name()) })
	names := make([]string, len(spare))
	for i, d := range spare {
		names[i] = d.Name()
	}
	if near := spell.Nearest(name, names); near != "" {
		fault.Position = spare[slices.Index(names, near)].Position
		fault.Hint = fmt.Sprintf("you wrote %s; did you mean %s? The name must match letter for letter", near, name)
	}
	return fault
}
