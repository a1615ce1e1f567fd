package outline

import (
	"go/ast"
	"go/token"
	"slices"

	"mcgrade/grader/lang"
)

// An Answer is the declaration that is marked for a name that the course asks for.
type Answer struct {
	Decl   *Decl
	name   string
	choice binding
}

// Answer finds the version of an answer that counts, or returns nil.
func (o *Outline) Answer(name string) *Answer {
	var candidates []*Decl
	for _, p := range o.packages {
		candidates = append(candidates, p.byName[name]...)
	}
	// An answer may wrap a function of the same name in a package of helpers.
	outermost := slices.DeleteFunc(slices.Clone(candidates), func(d *Decl) bool {
		return slices.ContainsFunc(candidates, func(other *Decl) bool { return other.imports(d.file.folder) })
	})
	if len(outermost) > 0 {
		candidates = outermost
	}
	b := choose(candidates, nil)
	if b.decl == nil {
		return nil
	}
	return &Answer{Decl: b.decl, name: name, choice: b}
}

func (d *Decl) imports(p *folder) bool {
	return !d.IsStub() && slices.ContainsFunc(d.file.imports, func(i *Import) bool { return i.folder == p })
}

// Fault says why the answer cannot be compiled, or is nil.
func (a *Answer) Fault() *lang.Fault {
	if a.choice.tied() {
		return a.choice.twice(a.name)
	}
	return a.Decl.Fault
}

// Choices says which versions the answer runs with, where the submission has several.
func (o *Outline) Choices(a *Answer) []lang.Choice {
	var choices []lang.Choice
	if a.choice.rival != nil && !a.choice.tied() {
		choices = append(choices, a.choice.choice(a.name))
	}
	for _, d := range o.Needs(a.Decl) {
		for _, name := range d.mentions {
			if b := o.bind(d.file, name); name != a.name && b.rival != nil && !b.tied() {
				choices = append(choices, b.choice(name))
			}
		}
	}
	return choices
}

// uses lists what d may refer to, given a way to look a name up in a file.
func (d *Decl) uses(lookUp func(*file, string) *Decl) []*Decl {
	used := slices.Clone(d.file.folder.methods[d])
	for _, name := range d.mentions {
		if d.file.folder.byName[name] != nil {
			used = append(used, lookUp(d.file, name))
		}
	}
	for _, i := range d.file.imports {
		if i.folder == nil || !i.usedBy([]*Decl{d}) {
			continue
		}
		for _, name := range slices.Concat(d.members, d.mentions) {
			used = append(used, best(i.folder.byName[name], nil))
		}
	}
	return slices.DeleteFunc(used, func(d *Decl) bool { return d == nil })
}

func reach(roots []*Decl, uses func(*Decl) []*Decl) map[*Decl]bool {
	reached := map[*Decl]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !reached[d] {
			reached[d] = true
			queue = append(queue, uses(d)...)
		}
	}
	return reached
}

func (o *Outline) uses(d *Decl) []*Decl {
	return d.uses(func(f *file, name string) *Decl { return o.bind(f, name).decl })
}

// Needs returns the roots and all that they may refer to, in source order, less what has a fault.
func (o *Outline) Needs(roots ...*Decl) []*Decl {
	needed := reach(roots, func(d *Decl) []*Decl {
		if d.Fault != nil {
			return nil
		}
		return o.uses(d)
	})
	return slices.DeleteFunc(o.decls(), func(d *Decl) bool { return !needed[d] || d.Fault != nil })
}

// Starters returns the code that Go runs before any of the answers is called:
// the initialisers and then the init functions of their packages, and of those
// that these import. A spare file runs only if something else in it is needed.
func (o *Outline) Starters(answers []*Decl) []*Decl {
	var starters []*Decl
	for {
		running := map[*file]bool{}
		started := map[*folder]bool{}
		for d := range reach(slices.Concat(answers, starters), o.uses) {
			running[d.file] = true
			o.start(d.file.folder, started, running)
		}
		var variables, inits []*Decl
		for _, d := range o.decls() {
			switch {
			case !running[d.file] || !d.runsAtStart() || o.isCopy(d):
			case d.isInit():
				inits = append(inits, d)
			default:
				variables = append(variables, d)
			}
		}
		if len(variables)+len(inits) == len(starters) {
			return starters
		}
		starters = slices.Concat(variables, inits)
	}
}

// start adds to running the files that are not spare, of a package and of those that it imports.
func (o *Outline) start(p *folder, started map[*folder]bool, running map[*file]bool) {
	if p == nil || started[p] {
		return
	}
	started[p] = true
	for _, f := range p.files {
		if o.isSpare(f) {
			continue
		}
		running[f] = true
		for _, i := range f.imports {
			o.start(i.folder, started, running)
		}
	}
}

// isSpare reports whether f is set aside, borrowed, or an earlier version of some answer.
func (o *Outline) isSpare(f *file) bool {
	return f.Aside || f.borrowed || slices.ContainsFunc(o.answers, func(name string) bool {
		declared := slices.ContainsFunc(f.folder.byName[name], func(d *Decl) bool { return d.file == f && !d.IsStub() })
		return declared && best(f.folder.byName[name], nil).file != f
	})
}

// isCopy reports whether another file of the package starts up in just the same way.
func (o *Outline) isCopy(d *Decl) bool {
	var copies []*Decl
	for _, f := range d.file.folder.files {
		for _, other := range f.decls {
			if other.words == d.words && (other == d || other.fingerprint() == d.fingerprint()) {
				copies = append(copies, other)
			}
		}
	}
	return best(copies, nil).file != d.file
}

// runsAtStart reports whether d can have an effect although nothing mentions it.
func (d *Decl) runsAtStart() bool {
	if d.kind != token.VAR || d.syntax == nil {
		return d.isInit()
	}
	for n := range ast.Preorder(d.syntax) {
		if _, isCall := n.(*ast.CallExpr); isCall {
			return true
		}
	}
	return false
}

// Suspect returns the fault of a starter that was left out, and that may have
// been meant to set up a variable of the answer's.
func (o *Outline) Suspect(answer *Decl, starters []*Decl) *lang.Fault {
	needs := o.Needs(answer)
	for _, starter := range starters {
		if starter.Fault == nil {
			continue
		}
		touched := reach([]*Decl{starter}, o.uses)
		if slices.ContainsFunc(needs, func(d *Decl) bool { return d.kind == token.VAR && touched[d] }) {
			return starter.Fault
		}
	}
	return nil
}
