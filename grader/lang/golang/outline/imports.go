package outline

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/lang"
)

// Kit is the import path of the students' kit.
const Kit = "mcgrade/grader/mc"

// streams stands in for package os, with only Stdout and Stderr, so that printing is harmless.
const streams = "mcgrade/grader/lang/golang/guest/streams"

// allowed lists the packages that a submission may use. None gives access to
// raw memory or to other randomness, so the draw counts can be trusted.
var allowed = []string{
	Kit, "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "iter", "log", "maps",
	"math", "math/big", "math/bits", "math/cmplx", "slices", "sort", "strconv", "strings", "sync",
	"time", "unicode", "unicode/utf8",
}

// Library lists every package that the compiled code may import.
func Library() []string { return append(slices.Clone(allowed), streams) }

// An Import is one line of an import declaration. With neither a library nor a
// folder it is not allowed, and the compiler never sees it.
type Import struct {
	at      call.Position
	name    string // "" until it is resolved, unless the student gave one
	path    string
	library string
	folder  *folder
}

var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", `"`, "’", `"`)

// readImports works from tokens, so that it gets past a missing bracket.
func (o *Outline) readImports(text string, at call.Position) []*Import {
	var imports []*Import
	for line := range strings.Lines(text) {
		straight := curlyQuotes.Replace(line)
		if straight != line {
			o.note("%s: this import has curly quotes, as a word processor makes. That cost nothing, but Go itself takes only straight ones.", at)
		}
		lexemes, _ := scan(straight)
		for k, l := range lexemes {
			importPath, err := strconv.Unquote(l.text)
			if l.kind != token.STRING || err != nil {
				continue
			}
			i := &Import{at: at, path: importPath}
			if k > 0 && (lexemes[k-1].kind == token.IDENT || lexemes[k-1].kind == token.PERIOD) {
				i.name = wordsOf(lexemes[k-1 : k])
			}
			imports = append(imports, i)
		}
		at.Line++
	}
	return imports
}

func (o *Outline) resolveImports(f *file, isStandard func(string) bool) {
	var kept []*Import
	for _, i := range f.imports {
		name := path.Base(strings.TrimSuffix(i.path, "/v2"))
		switch local := o.folderFor(i.path, f.folder); {
		case slices.Contains(allowed, i.path):
			i.library = i.path
		case i.path == "os":
			i.library = streams
		case isStandard(i.path):
		case name == "mc" && (local == nil || local.byName["NewRand"] != nil):
			i.library = Kit // under the student's own module path
		case local != nil:
			i.folder = local
			name = local.packageName()
		}
		if i.name == "" {
			i.name = name
		}
		repeated := slices.ContainsFunc(kept, func(other *Import) bool { return other.name == i.name && other.path == i.path })
		if repeated || i.name == "_" && i.folder == nil {
			continue
		}
		kept = append(kept, i)
		if !f.Aside && !i.usedBy(f.decls) {
			o.note("%s: %q is imported and not used. That cost nothing, but Go itself refuses it.", i.at, i.path)
		}
	}
	f.imports = kept
}

func (i *Import) usedBy(decls []*Decl) bool {
	return i.name == "." || i.name == "_" || slices.ContainsFunc(decls, func(d *Decl) bool { return slices.Contains(d.mentions, i.name) })
}

func (p *folder) packageName() string {
	for _, f := range p.files {
		if token.IsIdentifier(f.packageName) && !f.Aside {
			return f.packageName
		}
	}
	return path.Base(p.dir)
}

// folderFor finds the student's own package that an import means. The go.mod
// may not have been handed in, so it is the folder whose path ends most like
// the import's, and of those the nearest.
func (o *Outline) folderFor(importPath string, from *folder) *folder {
	backward := func(p string) []string {
		parts := strings.Split(p, "/")
		slices.Reverse(parts)
		return parts
	}
	var best *folder
	var bestScore []int
	for _, p := range o.packages {
		ending := sharedParts(backward(importPath), backward(p.dir))
		// A module's top folder may have any name.
		if p == from || ending == 0 && p.packageName() != path.Base(importPath) {
			continue
		}
		score := []int{ending, nearness(p, from)}
		if slices.Compare(score, bestScore) > 0 {
			best = p
			bestScore = score
		}
	}
	return best
}

func nearness(a, b *folder) int {
	return sharedParts(strings.Split(a.dir, "/"), strings.Split(b.dir, "/"))
}

func sharedParts(a, b []string) int {
	count := 0
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

// forbidden explains an undefined name, such as rand or os.Exit, that is from a
// package which the compiler was not shown.
func (d *Decl) forbidden(undefined string, at call.Position) *lang.Fault {
	name, _, _ := strings.Cut(undefined, ".")
	k := slices.IndexFunc(d.file.imports, func(i *Import) bool { return i.name == name })
	if k < 0 {
		return nil
	}
	i := d.file.imports[k]
	switch {
	case i.folder != nil && name == undefined:
		return &lang.Fault{Position: i.at, Message: fmt.Sprintf("importing %q makes a cycle of packages", i.path)}
	case i.folder != nil || i.library != "" && i.library != streams:
		return nil
	}
	for n := range ast.Preorder(d.syntax) {
		use, ok := n.(*ast.SelectorExpr)
		if ok && undefined == name && baseName(use.X) == name && d.positionOf(use.Pos()) == at {
			undefined += "." + use.Sel.Name
		}
	}
	hint := "the packages that you may import are " + strings.Join(allowed, ", ")
	if strings.Contains(i.path, "rand") {
		hint = "all randomness must come from the r that is passed in: use r.Uniform()"
	}
	return &lang.Fault{Position: at, Message: fmt.Sprintf("%s is from package %q, which is not allowed", undefined, i.path), Hint: hint}
}

// KitUses says where the answer, or anything that it needs, uses each of the kit's names.
func (o *Outline) KitUses(answer *Decl) map[string]call.Position {
	uses := map[string]call.Position{}
	for _, d := range o.Needs(answer) {
		for n := range ast.Preorder(d.syntax) {
			if name := o.kitName(d.file, n); name != "" {
				uses[name] = d.positionOf(n.Pos())
			}
		}
	}
	return uses
}

// kitName is the function of the kit that a node may name, or "".
func (o *Outline) kitName(f *file, node ast.Node) string {
	switch n := node.(type) {
	case *ast.SelectorExpr:
		if f.importsKitAs(baseName(n.X)) {
			return n.Sel.Name
		}
	case *ast.CallExpr:
		name, isBare := n.Fun.(*ast.Ident)
		if isBare && f.importsKitAs(".") && o.bind(f, name.Name).decl == nil {
			return name.Name
		}
	}
	return ""
}

func (f *file) importsKitAs(name string) bool {
	return slices.ContainsFunc(f.imports, func(i *Import) bool { return i.library == Kit && i.name == name })
}
