package outline

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// preamble makes a declaration a file. It adds no line.
const preamble = "package p;"

// offset turns a position in d's syntax into an index of its text.
func offset(pos token.Pos) int { return int(pos) - 1 - len(preamble) }

func (d *Decl) positionOf(pos token.Pos) source.Position {
	return source.Position{File: d.File, Line: d.Line + strings.Count(d.text[:offset(pos)], "\n")}
}

func parse(text string) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", preamble+text, 0)
}

// parseDecl parses one piece of a file. A group such as var (...) becomes a
// declaration for each line, where its lines can stand alone.
func parseDecl(piece []lexeme, text, original string, at source.Position, depth int) []*Decl {
	d := &Decl{Position: at, kind: piece[0].kind, text: text}
	if depth > maxNesting {
		return d.broken(piece, &Fault{Position: at, Message: fmt.Sprintf("brackets are nested more than %d deep", maxNesting)})
	}
	file, err := parse(text)
	if err != nil || len(file.Decls) != 1 {
		return d.broken(piece, syntaxFault(original, at, err))
	}
	d.read(file)
	group, ok := d.syntax.(*ast.GenDecl)
	if !ok || len(group.Specs) < 2 || d.uses["iota"] || group.Tok == token.CONST && slices.ContainsFunc(group.Specs, repeatsPrevious) {
		return []*Decl{d}
	}
	var parts []*Decl
	counted := 0
	for _, s := range group.Specs {
		start := offset(s.Pos())
		at.Line, counted = at.Line+strings.Count(text[counted:start], "\n"), start
		part := &Decl{Position: at, kind: d.kind, text: d.kind.String() + " " + text[start:offset(s.End())]}
		if file, err = parse(part.text); err != nil {
			return []*Decl{d}
		}
		part.read(file)
		parts = append(parts, part)
	}
	return parts
}

func repeatsPrevious(s ast.Spec) bool { return len(s.(*ast.ValueSpec).Values) == 0 }

func syntaxFault(original string, at source.Position, err error) *Fault {
	// The text as written gives the truer message for a comment left open.
	original = strings.TrimRight(original, " \t\n")
	if _, asWritten := parse(original); asWritten != nil {
		err = asWritten
	}
	message := "this is not one whole declaration"
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		message = list[0].Msg
		at.Line += strings.Count((preamble + original)[:min(list[0].Pos.Offset, len(preamble+original))], "\n")
	}
	fault := &Fault{Position: at, Message: "syntax error: " + message}
	if strings.Count(original, "{") != strings.Count(original, "}") {
		fault.Hint = "the braces { and } do not pair up"
	}
	return fault
}

// broken fills in what can be guessed of a declaration that does not parse.
func (d *Decl) broken(piece []lexeme, fault *Fault) []*Decl {
	d.Fault, d.uses = fault, map[string]bool{}
	d.names, d.receiver = guessNames(piece)
	for _, l := range piece {
		if l.kind == token.IDENT {
			d.uses[l.text] = true
		}
	}
	d.writes = d.uses
	return []*Decl{d}
}

// read notes what a parsed declaration defines and what it refers to.
func (d *Decl) read(file *ast.File) {
	d.syntax = file.Decls[0]
	switch decl := d.syntax.(type) {
	case *ast.FuncDecl:
		d.names = []string{decl.Name.Name}
		if decl.Recv.NumFields() > 0 {
			d.receiver = baseName(decl.Recv.List[0].Type)
		}
	case *ast.GenDecl:
		for _, s := range decl.Specs {
			switch s := s.(type) {
			case *ast.TypeSpec:
				d.names = append(d.names, s.Name.Name)
			case *ast.ValueSpec:
				for _, name := range s.Names {
					d.names = append(d.names, name.Name)
				}
			}
		}
	}
	d.uses, d.writes, d.members = map[string]bool{}, map[string]bool{}, map[string]bool{}
	free := map[*ast.Ident]bool{}
	for _, id := range file.Unresolved {
		free[id] = true
	}
	ast.PreorderStack(d.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		switch {
		case !ok:
		case free[id] || mayBeIndex(id, stack):
			d.uses[id.Name] = true
			d.writes[id.Name] = d.writes[id.Name] || mayChange(id, stack)
		case declaration(id) == nil:
			d.members[id.Name] = true
		default:
			_, isField := declaration(id).(*ast.Field) // as the methods of an interface are
			d.members[id.Name] = d.members[id.Name] || isField
		}
		return true
	})
}

// declaration is the node that declares id within its own top-level
// declaration, or nil. The parser's resolver is enough for that, and spares us
// from running a type checker on hostile code in the grader's process.
func declaration(id *ast.Ident) ast.Node {
	if id.Obj == nil {
		return nil
	}
	node, _ := id.Obj.Decl.(ast.Node)
	return node
}

// baseName is the T in a receiver such as *T or T[K].
func baseName(receiver ast.Expr) string {
	for n := range ast.Preorder(receiver) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}

// mayBeIndex reports whether id is a key of a composite literal that might be a
// map or an array. Only types could tell that from the name of a field.
func mayBeIndex(id *ast.Ident, stack []ast.Node) bool {
	pair, ok := stack[len(stack)-1].(*ast.KeyValueExpr)
	if !ok || pair.Key != id || declaration(id) != nil {
		return false
	}
	_, imported := stack[len(stack)-2].(*ast.CompositeLit).Type.(*ast.SelectorExpr)
	return !imported
}

// mayChange reports false only where the variable id is plainly just read.
func mayChange(id ast.Node, stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.ParenExpr, *ast.SelectorExpr:
		case *ast.IndexExpr:
			if parent.X != id {
				return false
			}
		case *ast.BinaryExpr:
			return false
		case *ast.UnaryExpr:
			return parent.Op == token.AND
		case *ast.CallExpr:
			readers := []string{"math", "mc", "fmt", "len", "cap", "min", "max", "float64", "int", "println"}
			return parent.Fun == id || !slices.Contains(readers, baseName(parent.Fun))
		default:
			return true
		}
		id = parent
	}
	return true
}
