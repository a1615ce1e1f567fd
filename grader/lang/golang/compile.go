package golang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/lang"
	"mcgrade/grader/lang/golang/outline"
)

// A plugin is some of a submission's functions, compiled together.
type plugin struct {
	dir       string
	functions []*function
	draft     *outline.Draft
}

const moduleFile = "plugin.wasm"

// compile builds a module from the roots, which are asked for afresh in each
// round of repairs. What cannot be compiled is given its fault and left out. A
// complaint that is no one declaration's is returned.
func (p *program) compile(ctx context.Context, roots func() []*outline.Decl) (*plugin, error) {
	dir, err := os.MkdirTemp(p.dir, "")
	if err != nil {
		return nil, err
	}
	built := &plugin{dir: dir}
	for {
		current := roots()
		built.draft = p.outline.Draft(current, built.draft)
		built.functions = slices.DeleteFunc(slices.Clone(p.functions), func(f *function) bool {
			return f.fault() != nil || !slices.Contains(current, f.answer.Decl)
		})
		err := p.compileAndLink(ctx, built)
		said, complained := errors.AsType[complaint](err)
		if !complained || !built.draft.Repair(string(said)) && !built.blameSignatures(said) {
			return built, err
		}
		if p.spent > buildBudget {
			return built, complaint(fmt.Sprintf("building this submission takes more than %v", buildBudget))
		}
	}
}

func (p *program) compileAndLink(ctx context.Context, built *plugin) error {
	t := p.toolchain
	if err := t.provide(ctx, built.dir, built.draft.Library); err != nil {
		return err
	}
	for _, pkg := range built.draft.Packages {
		if err := p.compilePackage(ctx, built.dir, pkg); err != nil {
			return err
		}
	}
	// Inlining here would blur which side a line of a crash is on, and gains nothing.
	main := outline.Package{Path: "main", Files: []string{built.mainSource()}}
	if err := p.compilePackage(ctx, built.dir, main, "-l"); err != nil {
		return err
	}
	return p.link(ctx, built.dir)
}

func (p *program) link(ctx context.Context, dir string) error {
	return p.tool(ctx, dir, "link", "-L", p.toolchain.packages, "-L", ".", "-w", "-o", moduleFile, "main.a")
}

func (p *program) compilePackage(ctx context.Context, dir string, pkg outline.Package, flags ...string) error {
	args := []string{
		"-I", p.toolchain.packages, "-I", ".", "-lang", language, "-complete", "-e", "-dwarf=false",
		"-pack", "-trimpath", dir, "-p", pkg.Path, "-o", pkg.Path + ".a",
	}
	args = append(args, flags...)
	for i, text := range pkg.Files {
		name := fmt.Sprintf("file%03d.go", i)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
		args = append(args, name)
	}
	return p.tool(ctx, dir, "compile", args...)
}

// mainSource joins the functions to package guest. The compiler reports a wrong
// signature as an error in entry<i>.go, for functions[i].
func (p *plugin) mainSource() string {
	var imports, entries strings.Builder
	for _, pkg := range p.draft.Packages {
		fmt.Fprintf(&imports, "import _ %q\n", pkg.Path)
	}
	for i, f := range p.functions {
		importPath, name := f.answer.Reference()
		fmt.Fprintf(&imports, "import answer%d %q\n", i, importPath)
		fmt.Fprintf(&entries, "//line entry%d.go:1\n%s,\n", i, entry(fmt.Sprintf("answer%d.%s", i, name), f.signature))
	}
	return fmt.Sprintf("package main\nimport (%q; %q)\n%svar _ mc.Rand\nfunc main() { guest.Main(\n%s)}\n",
		guestPackage, outline.Kit, &imports, &entries)
}

var entryError = regexp.MustCompile(`(?m)^(?:\S*[/\\])?entry(\d+)\.go:`)

// blameSignatures reports whether the complaint is about any.
func (p *plugin) blameSignatures(said complaint) bool {
	blamed := false
	for _, m := range entryError.FindAllStringSubmatch(string(said), -1) {
		index, _ := strconv.Atoi(m[1])
		if index >= len(p.functions) {
			continue
		}
		f := p.functions[index]
		f.mismatch = &lang.Fault{
			Position: f.answer.Decl.Position,
			Message:  fmt.Sprintf("%s has the wrong signature: it is %s", f.signature.Name, f.answer.Decl.Heading()),
			Hint:     "it must be " + declaration(f.signature),
		}
		blamed = true
	}
	return blamed
}
