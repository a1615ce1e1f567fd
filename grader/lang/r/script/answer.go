package script

import (
	"fmt"
	"maps"
	"slices"

	"mcgrade/grader/lang"
	"mcgrade/grader/source"
)

// An Answer is the definition that is marked for a name, and the statements that it runs among.
type Answer struct {
	Definition *Statement
	// Steps are in the order in which R would meet them. The answer is called before the one at CalledAt.
	Steps    []Step
	CalledAt int
	// Rival is a different definition in another file, if there is one, and Why
	// says how that lost. If nothing tells them apart, Why is empty.
	Rival *Statement
	Why   string
}

// A Step is a statement in one of several scripts. Each sees another's names only where it has no use for its own.
type Step struct {
	Statement *Statement
	Script    int
}

// Answer finds the last definition of a name, or returns nil. If it may be nested,
// one in the body of any of those functions comes first, since it is that which they use.
func (s *Script) Answer(name string, nestedIn []string) *Answer {
	var found []*Answer
	for _, outer := range nestedIn {
		if inner := s.Answer(outer, nil).inner(name); inner != nil {
			found = append(found, inner)
		}
	}
	if outer := s.topLevel(name); outer != nil {
		found = append(found, outer)
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MinFunc(found, func(a, b *Answer) int { return a.Definition.lack() - b.Definition.lack() })
}

// lack ranks definitions from finished to untouched.
func (s *Statement) lack() int {
	switch {
	case s.IsStub():
		return 2
	case s.hasBlank():
		return 1
	}
	return 0
}

// lastDefinition passes over a skeleton that has a finished copy, and a result that is kept under its function's name.
func lastDefinition(statements []*Statement, name string) *Statement {
	var last *Statement
	for _, s := range statements {
		isTrial := s.at(2).text == name && s.at(3).is("(")
		if slices.Contains(s.Assigns, name) && !isTrial && (last == nil || s.lack() <= last.lack()) {
			last = s
		}
	}
	return last
}

func (s *Script) topLevel(name string) *Answer {
	var definitions []*Statement
	for _, f := range s.files {
		if last := lastDefinition(f.statements, name); last != nil {
			definitions = append(definitions, last)
		}
	}
	if definitions == nil {
		return nil
	}
	slices.SortStableFunc(definitions, func(a, b *Statement) int {
		if a.lack() != b.lack() {
			return a.lack() - b.lack()
		}
		order, _ := source.Precedence(a.file.File, b.file.File)
		return order
	})
	best := definitions[0]
	a := &Answer{Definition: best}
	for _, other := range definitions[1:] {
		if a.Rival == nil && other.lack() == best.lack() && other.words() != best.words() {
			a.Rival = other
			if order, why := source.Precedence(best.file.File, other.file.File); order != 0 {
				a.Why = why
			}
		}
	}
	s.addOtherFiles(a)
	own := finished(best.file.statements)
	a.CalledAt = len(a.Steps) + firstCall(own, best, name)
	a.Steps = append(a.Steps, stepsOf(own, 0)...)
	return a
}

// addOtherFiles puts the file that counts most last. If the answer's own file sources any, all are one script.
func (s *Script) addOtherFiles(a *Answer) {
	own := a.Definition.file
	sources := slices.ContainsFunc(own.statements, func(st *Statement) bool { return st.at(0).text == "source" && st.at(1).is("(") })
	others := slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool { return f == own })
	slices.SortStableFunc(others, func(a, b *file) int {
		order, _ := source.Precedence(a.File, b.File)
		return -order
	})
	for i, f := range others {
		script := i + 1
		if sources {
			script = 0
		}
		a.Steps = append(a.Steps, stepsOf(finished(f.statements), script)...)
	}
}

// finished leaves out stubs, and functions with blanks that have a copy without.
func finished(statements []*Statement) []*Statement {
	done := map[string]bool{}
	for _, s := range statements {
		done[s.Defines] = done[s.Defines] || s.lack() == 0
	}
	return slices.DeleteFunc(slices.Clone(statements), func(s *Statement) bool {
		return s.Defines != "" && (s.IsStub() || s.hasBlank() && done[s.Defines])
	})
}

func stepsOf(statements []*Statement, script int) []Step {
	steps := make([]Step, len(statements))
	for i, s := range statements {
		steps[i] = Step{s, script}
	}
	return steps
}

// firstCall is the index of the first statement after a definition that uses
// it, itself or through other functions. If there is none, it is their number.
func firstCall(statements []*Statement, definition *Statement, name string) int {
	callers := map[string]bool{name: true}
	calls := func(s *Statement) bool {
		return slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind != operator && callers[t.text] })
	}
	// Nobody's wrappers go deeper than this.
	const depth = 4
	for range depth {
		for _, s := range statements {
			if s.Defines != "" && calls(s) {
				callers[s.Defines] = true
			}
		}
	}
	after := slices.Index(statements, definition) + 1
	for i, s := range statements[after:] {
		if s.Defines == "" && calls(s) {
			return after + i
		}
	}
	return len(statements)
}

// inner is the answer that is defined in the body of a, or nil. That body's
// statements are put in where a is called, after values for its parameters.
func (a *Answer) inner(name string) *Answer {
	if a == nil || a.Definition.Defines == name {
		return nil
	}
	body := a.Definition.body()
	definition := lastDefinition(body, name)
	if definition == nil {
		return nil
	}
	body = finished(slices.Concat(a.Definition.parameters(), body))
	return &Answer{
		Definition: definition,
		Steps:      slices.Concat(a.Steps[:a.CalledAt], stepsOf(body, 0), a.Steps[a.CalledAt:]),
		CalledAt:   a.CalledAt + firstCall(body, definition, name),
	}
}

// parameters are statements that give a function's defaults, and a sample size for its first.
func (s *Statement) parameters() (statements []*Statement) {
	first := s.at(4)
	size := &file{File: source.File{Name: s.File, Text: fmt.Sprintf("`%s` <- 1000", first.text)}}
	if tokens, _ := (&lexer{text: size.Text, line: s.Line}).statement(); first.kind == name {
		statements = append(statements, newStatement(size, tokens))
	}
	from := 4
	last := s.partner(3, 1)
	for i := from; i <= last && i < len(s.tokens); i++ {
		if i < last && (!s.tokens[i].is(",") || s.tokens[i].depth != first.depth) {
			continue
		}
		if s.at(from + 1).is("=") {
			setting := newStatement(s.file, s.tokens[from:i])
			setting.Assigns = []string{s.tokens[from].text}
			statements = append(statements, setting)
		}
		from = i + 1
	}
	return statements
}

// Reach lists the statements that the answer may need, and the names that they want as values.
func (a *Answer) Reach() (statements []*Statement, values []string) {
	assigners := map[string][]*Statement{}
	for _, step := range a.Steps {
		for _, target := range step.Statement.Assigns {
			assigners[target] = append(assigners[target], step.Statement)
		}
	}
	seen := map[*Statement]bool{a.Definition: true}
	statements = []*Statement{a.Definition}
	for i := 0; i < len(statements); i++ {
		mentions := statements[i].mentions()
		for _, mention := range slices.Sorted(maps.Keys(mentions)) {
			if mentions[mention] {
				values = append(values, mention)
			}
			for _, s := range assigners[mention] {
				if !seen[s] {
					seen[s] = true
					statements = append(statements, s)
				}
			}
			delete(assigners, mention)
		}
	}
	return statements, values
}

// Twice is the fault of an answer that has a rival which nothing tells it from, or nil.
func (a *Answer) Twice(name string) *lang.Fault {
	if a.Rival == nil || a.Why != "" {
		return nil
	}
	return lang.DefinedTwice(name, a.Definition.Position, a.Rival.Position)
}
