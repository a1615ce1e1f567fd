package outline

import (
	"go/token"
	"slices"
)

// implicit lists the methods that the standard library may call unasked.
var implicit = []string{
	"String", "GoString", "Format", "Error", "Unwrap", "Is", "As",
	"Len", "Less", "Swap", "Push", "Pop", "Read", "Write", "Lock", "Unlock",
}

// Needs returns, in source order, the declarations that the named functions
// cannot run without: all that they refer to, and any init function or
// initialiser that may change a variable among those.
func (p *Package) Needs(functions ...string) []*Decl {
	var roots []*Decl
	for _, name := range functions {
		if d := p.byName[name]; d != nil {
			roots = append(roots, d)
		}
	}
	needed := p.reach(roots)
	for grew := true; grew; {
		grew = false
		for starter, variables := range p.startUpEffects() {
			// A broken initialiser is its own variable's loss. A broken init
			// leaves another's unset, which must not pass for a wrong answer.
			if !needed[starter] && slices.ContainsFunc(variables, func(v *Decl) bool { return needed[v] }) &&
				(starter.isInit() || firstFault(p.inOrder(p.reach([]*Decl{starter}))) == nil) {
				roots, grew = append(roots, starter), true
			}
		}
		if grew {
			needed = p.reach(roots)
		}
	}
	return p.inOrder(needed)
}

// Fault returns the first reason why the named function cannot be compiled, or nil.
func (p *Package) Fault(function string) *Fault {
	if own := p.byName[function].Fault; own != nil {
		return own
	}
	return firstFault(p.Needs(function))
}

func firstFault(decls []*Decl) *Fault {
	for _, d := range decls {
		if d.Fault != nil {
			return d.Fault
		}
	}
	return nil
}

// RunsAtStart reports whether d has work done for it before any function is called.
func (d *Decl) RunsAtStart() bool { return d.kind == token.VAR || d.isInit() }

func (p *Package) inOrder(set map[*Decl]bool) []*Decl {
	return slices.DeleteFunc(slices.Clone(p.decls), func(d *Decl) bool { return !set[d] })
}

// reach follows references from roots. A method is reached once its type is and
// something mentions its name.
func (p *Package) reach(roots []*Decl) map[*Decl]bool {
	reached, mentioned := map[*Decl]bool{}, map[string]bool{}
	var methods []*Decl
	for queue := slices.Clone(roots); len(queue) > 0; {
		d := queue[0]
		if queue = queue[1:]; !reached[d] {
			reached[d] = true
			for name := range d.uses {
				if used := p.byName[name]; used != nil && d.syntax != nil {
					queue = append(queue, used)
				}
			}
			for name, is := range d.members {
				mentioned[name] = mentioned[name] || is
			}
			if d.kind == token.TYPE {
				for _, name := range d.names {
					methods = append(methods, p.methods[name]...)
				}
			}
		}
		if len(queue) == 0 {
			for _, m := range methods {
				if !reached[m] && (mentioned[m.names[0]] || slices.Contains(implicit, m.names[0])) {
					queue = append(queue, m)
				}
			}
		}
	}
	return reached
}

func (p *Package) startUpEffects() map[*Decl][]*Decl {
	if p.effects != nil {
		return p.effects
	}
	p.effects = map[*Decl][]*Decl{}
	for _, starter := range p.decls {
		if !starter.RunsAtStart() {
			continue
		}
		changed := map[*Decl]bool{}
		for d := range p.reach([]*Decl{starter}) {
			for name, writes := range d.writes {
				if v := p.byName[name]; writes && v != nil && v.kind == token.VAR && v != starter {
					changed[v] = true
				}
			}
		}
		if len(changed) > 0 {
			p.effects[starter] = p.inOrder(changed)
		}
	}
	return p.effects
}
