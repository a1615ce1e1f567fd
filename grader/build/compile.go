package build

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

	"mcgrade/grader/outline"
	"mcgrade/grader/spec"
)

// A plugin is some of a submission's functions, compiled together.
type plugin struct {
	dir       string
	functions []*Function
	draft     *outline.Draft
}

const moduleFile = "plugin.wasm"

// compile builds a module from the roots, which are asked for afresh in each
// round of repairs. What cannot be compiled is given its fault and left out. A
// complaint that is no one declaration's is returned.
func (p *Program) compile(ctx context.Context, roots func() []*outline.Decl) (*plugin, error) {
	dir, err := os.MkdirTemp(p.dir, "")
	if err != nil {
		return nil, err
	}
	built := &plugin{dir: dir}
	for {
		current := roots()
		built.draft = p.outline.Draft(current, built.draft)
		built.functions = slices.DeleteFunc(slices.Clone(p.written), func(f *Function) bool {
			return f.Fault != nil || f.answer.Fault() != nil || !slices.Contains(current, f.answer.Decl)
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

func (p *Program) compileAndLink(ctx context.Context, built *plugin) error {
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
	return p.tool(ctx, built.dir, "link", "-L", t.packages, "-L", ".", "-s", "-w", "-o", moduleFile, "main.a")
}

func (p *Program) compilePackage(ctx context.Context, dir string, pkg outline.Package, flags ...string) error {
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
		fmt.Fprintf(&entries, "//line entry%d.go:1\nfunc(c *guest.Call) { %s },\n", i, callSource(fmt.Sprintf("answer%d.%s", i, name), f.question))
	}
	return fmt.Sprintf("package main\nimport %q\n%sfunc main() { guest.Main(\n%s)}\n", guestPackage, &imports, &entries)
}

func callSource(function string, q *spec.Question) string {
	call := func(first []string, list string, count int, last ...string) string {
		for i := range count {
			first = append(first, fmt.Sprintf("%s[%d]", list, i))
		}
		return fmt.Sprintf("%s(%s)", function, strings.Join(append(first, last...), ", "))
	}
	sampler, count := []string{"c.R", "c.N"}, len(q.Params)
	switch {
	case q.Kind == spec.Sampler:
		return "c.Result.Samples = " + call(sampler, "c.Args", count)
	case q.Kind == spec.Pair:
		return "c.Result.Samples, c.Second = " + call(sampler, "c.Args", count, "c.Given")
	case q.Squeezes != nil:
		return "c.Result = " + call(sampler, "c.Args", count, "c.Given")
	case q.Kind == spec.Rejection:
		return "c.Result = " + call(sampler, "c.Args", count)
	case q.Kind == spec.Squeeze:
		count++
	}
	return "c.Each(func(a []float64) float64 { return " + call(nil, "a", count) + " })"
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
		f.Fault = &outline.Fault{
			Position: f.Position,
			Message:  fmt.Sprintf("%s has the wrong signature: it is %s", f.Name, f.answer.Heading()),
			Hint:     "it must be " + f.question.Signature(f.Name),
		}
		blamed = true
	}
	return blamed
}
