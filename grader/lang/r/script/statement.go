package script

import (
	"slices"
	"strings"

	"mcgrade/grader/call"
)

// A Statement is one at the top level, or in the body of a function.
type Statement struct {
	call.Position
	// Assigns are the names that running it may set, and Defines is the function that it plainly defines, if it does.
	Assigns []string
	Defines string

	file   *file
	tokens []token
}

func newStatement(f *file, tokens []token) *Statement {
	s := &Statement{Position: call.Position{File: f.Name, Line: tokens[0].line}, file: f, tokens: tokens}
	if len(tokens) > 2 && tokens[1].is("<-", "=", "<<-") && tokens[2].is("function") {
		s.Defines = tokens[0].text
	}
	for i := 0; i < len(tokens); i++ {
		if tokens[i].is("function") {
			i = s.endOfFunction(i)
		} else if target := s.assignedAt(i); target != "" && !slices.Contains(s.Assigns, target) {
			s.Assigns = append(s.Assigns, target)
		}
	}
	return s
}

// at is the zero token outside the statement.
func (s *Statement) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{kind: end}
	}
	return s.tokens[i]
}

// endOfFunction is the last token of the function whose keyword is at start.
func (s *Statement) endOfFunction(start int) int {
	depth := s.tokens[start].depth
	for i, t := range s.tokens[start:] {
		if t.depth < depth || t.depth == depth && (t.kind == end || t.is(",", "->")) {
			return start + i - 1
		}
	}
	return len(s.tokens) - 1
}

// partner finds the bracket that pairs with the one at i, looking one way.
func (s *Statement) partner(i, step int) int {
	depth := s.tokens[i].depth
	i += step
	for s.at(i).depth > depth {
		i += step
	}
	return i
}

func (s *Statement) assignedAt(i int) string {
	switch t := s.tokens[i]; {
	case t.is("<-", "<<-"), t.is("=") && !t.inCall:
		return s.target(i - 1)
	case t.is("->", "->>"):
		return s.at(i + 1).text
	case t.is("for"), t.text == "assign" && s.at(i+2).kind == quoted:
		return s.at(i + 2).text
	}
	return ""
}

// target is the variable that the left side of an assignment changes, as x is of names(x$a[1]).
func (s *Statement) target(last int) string {
	for {
		switch t := s.at(last); {
		case t.is("]"):
			last = s.partner(last, -1) - 1
		case t.is(")"):
			inner := s.partner(last, -1) + 1
			for s.at(inner + 1).is("(") {
				inner += 2
			}
			return s.at(inner).text
		case s.at(last-1).is("$", "@"):
			last -= 2
		case t.kind == name || t.kind == quoted:
			return t.text
		default:
			return ""
		}
	}
}

// mentions lists the names that it may look up, by whether any of them is wanted as a value and not just called.
func (s *Statement) mentions() map[string]bool {
	names := map[string]bool{}
	for i, t := range s.tokens {
		isInfix := t.kind == operator && strings.HasPrefix(t.text, "%")
		isName := t.kind == name || t.kind == quoted || isInfix
		if isName && !s.at(i-1).is("$", "@") && !s.at(i+1).is("<-", "=") {
			names[t.text] = names[t.text] || t.kind == name && !s.at(i+1).is("(")
		}
	}
	return names
}

// MakesFunction reports whether the keyword is anywhere in it.
func (s *Statement) MakesFunction() bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.is("function") })
}

func (s *Statement) hasBlank() bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind == blank })
}

// words are its tokens, which leave out its layout and comments.
func (s *Statement) words() string {
	var words []string
	for _, t := range s.tokens {
		if t.kind != end {
			words = append(words, t.text)
		}
	}
	return strings.Join(words, " ")
}

// Stub is the body of a function that a student has yet to write.
const Stub = `stop("not attempted")`

// IsStub reports whether it is a function as it was handed out, or one with nothing in it.
func (s *Statement) IsStub() bool {
	body := s.body()
	hasBraces := s.Defines != "" && s.at(len(s.tokens)-1).is("}")
	onlyStops := len(body) == 1 && body[0].words() == "stop ( not attempted )"
	return hasBraces && (len(body) == 0 || onlyStops)
}

// body is the statements of the function that it defines.
func (s *Statement) body() (statements []*Statement) {
	if s.Defines == "" || !s.at(3).is("(") {
		return nil
	}
	from := s.partner(3, 1) + 1
	if !s.at(from).is("{") {
		return []*Statement{s}
	}
	depth := s.tokens[from].depth + 1
	from++
	for i := from; i <= len(s.tokens); i++ {
		if t := s.at(i); t.depth < depth || t.depth == depth && t.kind == end {
			if i > from {
				statements = append(statements, newStatement(s.file, s.tokens[from:i]))
			}
			from = i + 1
		}
	}
	return statements
}

// Blank is the function that R is given in place of each blank.
const Blank = ".blank"

// An edit replaces a token.
type edit struct {
	token token
	text  string
}

// Text is the statement for R to parse, with its traps mended if that is asked.
func (s *Statement) Text(mend bool) string {
	var edits []edit
	for _, t := range s.tokens {
		if t.kind == blank {
			edits = append(edits, edit{t, Blank + "()"})
		}
	}
	if mend {
		for _, trap := range s.Traps() {
			edits = append(edits, trap.edits...)
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.token.from - b.token.from })
	var b strings.Builder
	copied := s.tokens[0].from
	for _, e := range edits {
		if e.token.from >= copied {
			b.WriteString(s.file.Text[copied:e.token.from] + e.text)
			copied = e.token.to
		}
	}
	return b.String() + s.file.Text[copied:s.tokens[len(s.tokens)-1].to]
}
