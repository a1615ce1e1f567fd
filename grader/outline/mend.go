package outline

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// An edit replaces text[from:to]. None adds a line.
type edit struct {
	from, to int
	text     string
}

// Source returns d as a whole file of package student. Its lines keep their
// numbers, under the given file name.
func (d *Decl) Source(name string) string {
	var b strings.Builder
	b.WriteString("package student\n")
	for _, i := range d.imports {
		fmt.Fprintf(&b, "import %s %q\n", i.name, i.Path())
	}
	fmt.Fprintf(&b, "//line %s:%d\n", name, d.Line)
	slices.SortFunc(d.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	written := 0
	for _, e := range d.edits {
		b.WriteString(d.text[min(written, e.from):e.from] + e.text)
		written = max(written, e.to)
	}
	return b.String() + d.text[written:]
}

var (
	unusedName   = regexp.MustCompile(`^declared and not used: (\S+)$|^(?:label )?(\S+) (?:defined|declared) and not used$`)
	unusedImport = regexp.MustCompile(`^"(.+)" imported (?:as \S+ )?and not used$`)
)

// Object takes the compiler's complaint about a line of d. If it is only that
// something is unused, d is mended; otherwise it becomes d's fault.
func (d *Decl) Object(line int, message string) {
	at := source.Position{File: d.File, Line: line}
	if m := unusedImport.FindStringSubmatch(message); m != nil {
		before := len(d.imports)
		if d.imports = slices.DeleteFunc(d.imports, func(i Import) bool { return i.Path() == m[1] }); len(d.imports) < before {
			return
		}
	}
	if m := unusedName.FindStringSubmatch(message); m != nil && len(d.Remarks) < maxMended && d.excuse(m[1]+m[2], line) {
		d.Remarks = append(d.Remarks, fmt.Sprintf("%s: %s is declared and not used. That cost nothing, but Go itself refuses it.", at, m[1]+m[2]))
		return
	}
	if d.Fault == nil {
		d.Fault = &Fault{at, message, habitOfR(message)}
	}
}

// excuse adds a use of the variable declared on the line, or removes the label.
// It reports whether it found one.
func (d *Decl) excuse(name string, line int) (found bool) {
	from, to, number := 0, 0, d.Line
	for text := range strings.Lines(d.text) {
		if number++; number <= line+1 {
			from, to = to, to+len(text)
		}
	}
	ast.PreorderStack(d.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if ok && id.Name == name && offset(id.Pos()) >= from && offset(id.Pos()) < to && len(d.edits) <= maxMended && declares(id, stack[len(stack)-1]) {
			e, ok := useOf(id, stack)
			if found = found || ok; ok && !slices.Contains(d.edits, e) {
				d.edits = append(d.edits, e)
			}
		}
		return true
	})
	return found
}

func declares(id *ast.Ident, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return parent.Tok == token.DEFINE && id.Pos() < parent.TokPos
	case *ast.RangeStmt:
		return parent.Tok == token.DEFINE && id.Pos() < parent.TokPos
	case *ast.ValueSpec:
		return slices.Contains(parent.Names, id)
	case *ast.LabeledStmt:
		return true
	}
	return false
}

// useOf places "_ = name" at the first point where the name is in scope.
func useOf(id *ast.Ident, stack []ast.Node) (edit, bool) {
	after := func(pos token.Pos) (edit, bool) {
		return edit{offset(pos), offset(pos), "; _ = " + id.Name + ";"}, true
	}
	firstClause := func(body *ast.BlockStmt) (edit, bool) {
		if len(body.List) == 0 {
			return edit{}, false
		}
		return after(body.List[0].(*ast.CaseClause).Colon + 1)
	}
	if label, ok := stack[len(stack)-1].(*ast.LabeledStmt); ok {
		return edit{offset(id.Pos()), offset(label.Colon) + 1, ""}, true
	}
	var child ast.Node = id
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.BlockStmt, *ast.CaseClause:
			return after(child.End())
		case *ast.CommClause:
			return after(max(child.End(), parent.Colon+1))
		case *ast.RangeStmt:
			return after(parent.Body.Lbrace + 1)
		case *ast.ForStmt:
			return after(parent.Body.Lbrace + 1)
		case *ast.IfStmt:
			return after(parent.Body.Lbrace + 1)
		case *ast.SwitchStmt:
			return firstClause(parent.Body)
		case *ast.TypeSwitchStmt:
			return firstClause(parent.Body)
		}
		child = parent
	}
	return edit{}, false
}

var habits = []struct {
	message *regexp.Regexp
	hint    string
}{
	{regexp.MustCompile(`operator \^ not defined`), "^ is not a power in Go: write x*x or math.Pow(x, y)"},
	{regexp.MustCompile(`mismatched types (int and float64|float64 and int)`), "Go never mixes int and float64: convert with float64(n)"},
	{regexp.MustCompile(`^undefined: (exp|log|sqrt|abs|sin|cos|tan|atan|floor|ceiling|pi)$`), "this is in package math, with a capital: math.Exp, math.Ceil, math.Pi"},
	{regexp.MustCompile(`^undefined: ([rd](unif|exp|norm|beta|gamma)|pnorm)$`), "R's functions are in the kit: r.Uniform(), r.Exp(rate), mc.BetaPDF(x, a, b)"},
	{regexp.MustCompile(`^undefined: (math|fmt|sort|slices|mc)$`), "each file needs its own import of every package that it uses"},
	{regexp.MustCompile(`cannot send to non-channel`), "Go assigns with := or =, not with <-"},
}

func habitOfR(message string) string {
	for _, h := range habits {
		if h.message.MatchString(message) {
			return h.hint
		}
	}
	return ""
}
