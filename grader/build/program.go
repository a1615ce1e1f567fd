package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	// Remarks are the slips that were mended on the way.
	Remarks []string
	// WholeDivisions are the constants in it that may not be what they seem.
	WholeDivisions []string

	question *spec.Question
	plugin   *plugin
	module   *sandbox.Module
}

// Run calls the function in a fresh sandbox. A crash comes back with the
// student's line; the error is for faults of the grader.
func (f *Function) Run(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
	job.Entry = slices.Index(f.plugin.functions, f)
	out, err := f.module.Run(ctx, job)
	if out.Failure != nil {
		out.Failure.Position = f.blame(out.Failure)
	}
	return out, err
}

func (f *Function) blame(failure *sandbox.Failure) source.Position {
	if at, ok := f.plugin.locate(failure.Trace); ok {
		return at
	}
	return f.Position
}

// A Program is a submission, built and ready to run.
type Program struct {
	Functions map[string]*Function
	Notes     []string

	toolchain *Toolchain
	pkg       *outline.Package
	dir       string
	threads   int
	modules   []*sandbox.Module
}

// An Order says what to build.
type Order struct {
	Questions []*spec.Question
	// Course is every question there is, so that another's function is not taken for a misspelling.
	Course  []*spec.Question
	Threads int
	// RealDivision builds constants such as 16/9 as R would read them, to see what they cost.
	RealDivision bool
}

// Build compiles the functions that the order's questions ask for.
func (t *Toolchain) Build(ctx context.Context, files []source.File, order Order) (*Program, error) {
	pkg, err := outline.Parse(files)
	if err != nil {
		return nil, err
	}
	if order.RealDivision {
		pkg.DivideAsReals()
	}
	p := &Program{Functions: map[string]*Function{}, Notes: pkg.Notes, toolchain: t, pkg: pkg, threads: order.Threads}
	var written []*Function
	for _, q := range withSqueezes(order.Questions) {
		for _, name := range q.Functions {
			if p.Functions[name] == nil {
				if p.Functions[name] = p.find(name, q, order.Course); !p.Functions[name].Missing {
					written = append(written, p.Functions[name])
				}
			}
		}
	}
	if p.dir, err = scratchFolder(); err != nil {
		return nil, err
	}
	if err := p.load(ctx, written); err != nil {
		p.Close()
		return nil, err
	}
	for _, f := range written {
		for _, d := range pkg.Needs(f.Name) {
			f.Remarks = append(f.Remarks, d.Remarks...)
		}
		f.WholeDivisions = pkg.WholeDivisions(f.Name)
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
	for _, m := range p.modules {
		m.Close()
	}
	_ = os.RemoveAll(p.dir)
}

func (p *Program) find(name string, q *spec.Question, course []*spec.Question) *Function {
	f := &Function{Name: name, question: q}
	switch d := p.pkg.Lookup(name); {
	case d == nil:
		f.Missing, f.Fault = true, &outline.Fault{Message: "there is no function " + name, Hint: "write " + q.Signature(name)}
		spare := slices.DeleteFunc(p.pkg.Functions(), func(have string) bool {
			return slices.ContainsFunc(course, func(other *spec.Question) bool { return slices.Contains(other.Functions, have) })
		})
		if near := spell.Nearest(name, spare); near != "" {
			f.Position = p.pkg.Lookup(near).Position
			f.Fault.Position, f.Fault.Hint = f.Position, fmt.Sprintf("you wrote %s; did you mean %s? The name must match letter for letter", near, name)
		}
	case d.IsStub():
		f.Position, f.Missing, f.Fault = d.Position, true, &outline.Fault{Position: d.Position, Message: name + " is not attempted"}
	default:
		f.Position = d.Position
	}
	return f
}

// load builds the functions as one plugin. If that fails as a whole, as when an
// initialiser panics or the compiler runs out of memory, it divides them until
// the failure rests with those that cause it.
func (p *Program) load(ctx context.Context, functions []*Function) error {
	dir, err := os.MkdirTemp(p.dir, "")
	if err != nil {
		return err
	}
	built := &plugin{dir: dir, functions: slices.Clone(functions)}
	err = p.toolchain.compile(ctx, p.pkg, built)
	said, complained := errors.AsType[complaint](err)
	if !complained && (err != nil || len(built.functions) == 0) {
		return err
	}
	failure := &sandbox.Failure{Message: strings.TrimSpace(string(said)), Cause: sandbox.TooLarge}
	if !complained {
		if failure, err = p.start(ctx, built); failure == nil {
			return err
		}
	}
	groups := p.byStartUp(built.functions)
	if half := len(built.functions) / 2; len(groups) == 1 && half > 0 && failure.Cause == sandbox.TooLarge {
		groups = [][]*Function{built.functions[:half], built.functions[half:]}
	}
	if len(groups) == 1 {
		return p.condemn(ctx, built, failure)
	}
	for _, group := range groups {
		if err := p.load(ctx, group); err != nil {
			return err
		}
	}
	return nil
}

// start opens a plugin's module and sees that its package initialises.
func (p *Program) start(ctx context.Context, built *plugin) (*sandbox.Failure, error) {
	module := sandbox.Open(filepath.Join(built.dir, moduleFile), p.threads)
	out, err := module.Run(ctx, sandbox.Job{Entry: sandbox.StartOnly})
	if out.Strayed {
		out.Failure = &sandbox.Failure{Message: "it draws from mc.NewRand, but all randomness must come from the r that is passed in"}
	}
	if err != nil || out.Failure != nil {
		module.Close()
		return out.Failure, err
	}
	p.modules = append(p.modules, module)
	for _, f := range built.functions {
		f.plugin, f.module = built, module
	}
	return nil, nil
}

// byStartUp groups functions that need the same work done before they are called.
func (p *Program) byStartUp(functions []*Function) [][]*Function {
	var groups [][]*Function
	var work [][]*outline.Decl
	for _, f := range functions {
		needs := slices.DeleteFunc(p.pkg.Needs(f.Name), func(d *outline.Decl) bool { return !d.RunsAtStart() })
		i := slices.IndexFunc(work, func(w []*outline.Decl) bool { return slices.Equal(w, needs) })
		if i < 0 {
			i, groups, work = len(groups), append(groups, nil), append(work, needs)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// condemn blames the plugin's functions for a failure, once an empty plugin has
// shown that the toolchain is not at fault.
func (p *Program) condemn(ctx context.Context, built *plugin, failure *sandbox.Failure) error {
	control := &plugin{dir: built.dir}
	if err := p.toolchain.compileAndLink(ctx, control); err != nil {
		return fmt.Errorf("cannot build even an empty plugin: %s\n  hint: try removing %s", err.Error(), p.toolchain.packages)
	}
	message := built.relabel(failure.Message)
	if failure.Cause != sandbox.TooLarge {
		message = "while setting up package-level variables: " + message
	}
	for _, f := range built.functions {
		f.plugin = built
		f.Fault = &outline.Fault{Position: f.blame(failure), Message: message}
	}
	return nil
}
