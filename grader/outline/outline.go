// Package outline takes a submission apart into its top-level declarations and
// works out which of them each function needs. Only those are compiled, so a
// broken declaration costs only the questions that lean on it.
package outline

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// Limits on the shape of a submission's code.
const (
	maxDecls   = 2000
	maxNesting = 200
	maxMended  = 100 // unused names in one declaration
	maxAtStart = 300 // package-level variables and init functions
)

// A Fault is why some code cannot be used.
type Fault struct {
	source.Position
	Message string
	Hint    string
}

// A Decl is one top-level declaration.
type Decl struct {
	source.Position
	// Fault is nil until the parser or the compiler objects.
	Fault *Fault
	// Remarks are the slips that were mended.
	Remarks []string

	kind     token.Token
	names    []string
	receiver string // a method's type
	text     string // without comments, starting with the keyword
	syntax   ast.Decl
	imports  []Import
	edits    []edit

	uses    map[string]bool // names that it does not itself declare
	writes  map[string]bool // those of them that it may change
	members map[string]bool // fields and methods that it mentions
}

// A Package is all the declarations of a submission.
type Package struct {
	// Notes tell the student of slips that belong to no question.
	Notes []string

	decls   []*Decl
	byName  map[string]*Decl
	methods map[string][]*Decl // by receiver
	effects map[*Decl][]*Decl  // the variables that each initialiser may change
}

// Parse outlines the files as one package.
func Parse(files []source.File) (*Package, error) {
	p := &Package{byName: map[string]*Decl{}, methods: map[string][]*Decl{}}
	for _, f := range files {
		if !p.parseFile(f) {
			return nil, source.Refusal(fmt.Sprintf("there are more than %d top-level declarations", maxDecls))
		}
	}
	p.index()
	if len(slices.DeleteFunc(slices.Clone(p.decls), func(d *Decl) bool { return !d.RunsAtStart() })) > maxAtStart {
		return nil, source.Refusal(fmt.Sprintf("there are more than %d package-level variables and init functions", maxAtStart))
	}
	return p, nil
}

// parseFile reports false once there are too many declarations.
func (p *Package) parseFile(f source.File) bool {
	lexemes, text := scan(f.Text)
	var imports []Import
	var decls []*Decl
	for line, counted, pieces := 1, 0, len(p.decls); len(lexemes) > 0; pieces++ {
		length, depth := cut(lexemes)
		piece, start, end := lexemes[:length], lexemes[0].offset, len(text)
		if lexemes = lexemes[length:]; len(lexemes) > 0 {
			end = lexemes[0].offset
		}
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		at := source.Position{File: f.Name, Line: line}
		switch piece[0].kind {
		case token.PACKAGE:
		case token.IMPORT:
			imports = append(imports, readImports(piece, at, text)...)
		default:
			decls = append(decls, parseDecl(piece, text[start:end], f.Text[start:end], at, depth)...)
		}
		if max(pieces, len(p.decls)+len(decls)+len(imports)) > maxDecls {
			return false
		}
	}
	used := map[string]bool{}
	for _, d := range decls {
		if d.names == nil && d.Fault != nil {
			p.note("%s: this is outside any function, and was skipped: %s", d.Fault.Position, d.Fault.Message)
			continue
		}
		d.link(imports, used)
		p.decls = append(p.decls, d)
	}
	for _, i := range imports {
		if !used[i.name] && i.name != "." {
			p.note("%s: %s is imported and not used. That cost nothing, but Go itself refuses it.", i.at, i.quoted)
		}
	}
	return true
}

func (p *Package) note(format string, args ...any) {
	const most = 20
	if len(p.Notes) < most {
		p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
	}
}

// index files each declaration under its names, settling duplicates.
func (p *Package) index() {
	inits := map[string]bool{}
	p.decls = slices.DeleteFunc(p.decls, func(d *Decl) bool {
		if d.isInit() {
			repeated := inits[d.words()]
			inits[d.words()] = true
			return repeated
		}
		copied := false
		for _, name := range d.names {
			key := strings.TrimPrefix(d.receiver+"."+name, ".")
			switch first := p.byName[key]; {
			case name == "_":
			case first == nil || first.IsStub():
				p.byName[key] = d
			case d.IsStub() || first.words() == d.words():
				copied = true
			default:
				twice := &Fault{first.Position, fmt.Sprintf("%s is defined twice: at %s and at %s", key, first.Position, d.Position), "keep one of them"}
				first.Fault, d.Fault = twice, twice
			}
		}
		if !copied && d.receiver != "" {
			p.methods[d.receiver] = append(p.methods[d.receiver], d)
		}
		return copied
	})
}

func (d *Decl) words() string { return strings.Join(strings.Fields(d.text), " ") }

func (d *Decl) isInit() bool {
	return d.kind == token.FUNC && d.receiver == "" && slices.Contains(d.names, "init")
}

// Stub is the body of a function that a student has yet to write.
const Stub = `panic("not attempted")`

// IsStub reports whether d is a function as it was handed out.
func (d *Decl) IsStub() bool { return strings.HasSuffix(d.words(), "{ "+Stub+" }") }

// Heading is the first line of d, as far as its body.
func (d *Decl) Heading() string {
	heading, _, _ := strings.Cut(d.words(), " {")
	return heading
}

// Lookup returns the declaration of name, or nil.
func (p *Package) Lookup(name string) *Decl { return p.byName[name] }

// Functions lists the names of the plain functions.
func (p *Package) Functions() []string {
	var names []string
	for _, d := range p.decls {
		if d.kind == token.FUNC && d.receiver == "" {
			names = append(names, d.names...)
		}
	}
	return names
}
