package outline

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// Kit is the import path of the students' kit.
const Kit = "mcgrade/grader/mc"

// allowed lists the packages that a submission may use. None gives access to
// raw memory, the clock or other randomness, so the draw counts can be trusted.
var allowed = []string{
	Kit, "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "iter", "log", "maps",
	"math", "math/big", "math/bits", "math/cmplx", "slices", "sort", "strconv", "strings", "sync",
	"unicode", "unicode/utf8",
}

// printable is all that may be used of package os, so that printing is harmless.
var printable = []string{"Stdout", "Stderr"}

// An Import is one line of an import declaration.
type Import struct {
	at           source.Position
	name, quoted string
}

// Path is the package imported. One spelt with escapes matches no allowed path.
func (i Import) Path() string { return strings.Trim(i.quoted, "\"`") }

// readImports works from tokens, so that it gets past a missing bracket.
func readImports(piece []lexeme, at source.Position, text string) []Import {
	var imports []Import
	for k := 1; k < len(piece); k++ {
		l, previous := piece[k], piece[k-1]
		if at.Line += strings.Count(text[previous.offset:l.offset], "\n"); l.kind != token.STRING {
			continue
		}
		i := Import{at: at, quoted: l.text}
		switch previous.kind {
		case token.IDENT:
			i.name = previous.text
		case token.PERIOD:
			i.name = "."
		default:
			i.name = path.Base(strings.TrimSuffix(i.Path(), "/v2"))
		}
		if i.name != "_" {
			imports = append(imports, i)
		}
	}
	return imports
}

// link gives d those of its file's imports that it uses, and adds them to used.
func (d *Decl) link(imports []Import, used map[string]bool) {
	for _, i := range imports {
		again := slices.ContainsFunc(d.imports, func(o Import) bool { return o.name == i.name && o.Path() == i.Path() })
		if again || i.name != "." && !d.uses[i.name] {
			continue
		}
		used[i.name] = true
		if slices.Contains(allowed, i.Path()) {
			d.imports = append(d.imports, i)
		} else if i.name != "." && d.Fault == nil {
			if d.Fault = d.forbidden(i); d.Fault == nil && i.Path() == "os" {
				d.imports = append(d.imports, i)
			}
		}
	}
	for _, i := range d.imports {
		delete(d.uses, i.name)
	}
}

// forbidden finds the first use of a package that is not allowed.
func (d *Decl) forbidden(i Import) *Fault {
	for n := range ast.Preorder(d.syntax) {
		use, ok := n.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if id, ok := use.X.(*ast.Ident); !ok || id.Name != i.name || declaration(id) != nil {
			continue
		}
		if i.Path() == "os" && slices.Contains(printable, use.Sel.Name) {
			continue
		}
		hint := "the packages that you may import are " + strings.Join(allowed, ", ")
		if strings.Contains(i.Path(), "rand") {
			hint = "all randomness must come from the r that is passed in: use r.Uniform()"
		}
		return &Fault{d.positionOf(use.Pos()), fmt.Sprintf("%s.%s is from package %s, which is not allowed", i.name, use.Sel.Name, i.quoted), hint}
	}
	return nil
}

// Imports lists the packages that d is compiled against.
func (d *Decl) Imports() []Import { return d.imports }
