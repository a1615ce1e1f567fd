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
	"mcgrade/grader/source"
	"mcgrade/grader/spec"
)

// A plugin is some of a submission's functions, compiled together.
type plugin struct {
	dir       string
	functions []*Function
	decls     []*outline.Decl // decl<i>.go is decls[i]
}

const moduleFile = "plugin.wasm"

// compile builds the plugin's module. A function that cannot be compiled is
// given its fault and left out. A complaint that is no one function's is returned.
func (t *Toolchain) compile(ctx context.Context, pkg *outline.Package, p *plugin) error {
	// Each round mends or removes something, and two or three are the most seen.
	const rounds = 10
	var err error
	for range rounds {
		var names []string
		p.functions = slices.DeleteFunc(p.functions, func(f *Function) bool {
			if f.Fault == nil {
				f.Fault = pkg.Fault(f.Name)
			}
			if f.Fault == nil {
				names = append(names, f.Name)
			}
			return f.Fault != nil
		})
		if len(names) == 0 {
			return nil
		}
		p.decls = pkg.Needs(names...)
		err = t.compileAndLink(ctx, p)
		if said, ok := errors.AsType[complaint](err); !ok || !p.assign(pkg, said) {
			return err
		}
	}
	return err
}

func (t *Toolchain) compileAndLink(ctx context.Context, p *plugin) error {
	files := map[string]string{"empty.go": "package student\n", "main.go": mainSource(p.functions)}
	list := "empty.go\n"
	var imports []string
	for i, d := range p.decls {
		name := fmt.Sprintf("decl%d.go", i)
		files[name], list = d.Source(name), list+name+"\n"
		for _, imported := range d.Imports() {
			imports = append(imports, imported.Path())
		}
	}
	files["files.txt"] = list // too long, it may be, for a Windows command line
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	slices.Sort(imports)
	if err := t.provide(ctx, p.dir, slices.Compact(imports)); err != nil {
		return err
	}
	compile := []string{"-I", t.packages, "-I", ".", "-lang", language, "-complete", "-e", "-dwarf=false", "-pack", "-trimpath", p.dir}
	if err := t.tool(ctx, p.dir, "compile", append(compile, "-p", "student", "-o", "student.a", "@files.txt")...); err != nil {
		return err
	}
	// Inlining here would blur which side a line of a crash is on, and gains nothing.
	if err := t.tool(ctx, p.dir, "compile", append(compile, "-l", "-p", "main", "-o", "main.a", "main.go")...); err != nil {
		return err
	}
	return t.tool(ctx, p.dir, "link", "-L", t.packages, "-L", ".", "-s", "-w", "-o", moduleFile, "main.a")
}

// mainSource joins the functions to package guest. The compiler reports a wrong
// signature as an error in entry<i>.go, for functions[i].
func mainSource(functions []*Function) string {
	var b strings.Builder
	uses := `"student"`
	if len(functions) == 0 {
		uses = "_ " + uses
	}
	fmt.Fprintf(&b, "package main\nimport (%q; %s)\nfunc main() { guest.Main(\n", guestPackage, uses)
	for i, f := range functions {
		fmt.Fprintf(&b, "//line entry%d.go:1\nfunc(c *guest.Call) { %s },\n", i, callSource(f.Name, f.question))
	}
	return b.String() + ")}\n"
}

func callSource(function string, q *spec.Question) string {
	call := func(first []string, list string, count int, last ...string) string {
		for i := range count {
			first = append(first, fmt.Sprintf("%s[%d]", list, i))
		}
		return fmt.Sprintf("student.%s(%s)", function, strings.Join(append(first, last...), ", "))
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

var diagnostic = regexp.MustCompile(`(?m)^(?:\S*[/\\])?(decl|entry)(\d+)\.go:(\d+)(?::\d+)?: (.*(?:\n\t.*)*)`)

// assign lays each of the compiler's messages at the door of a declaration or
// a signature, and reports whether there were any.
func (p *plugin) assign(pkg *outline.Package, said complaint) bool {
	assigned := false
	for _, m := range diagnostic.FindAllStringSubmatch(string(said), -1) {
		index, _ := strconv.Atoi(m[2])
		line, _ := strconv.Atoi(m[3])
		switch {
		case m[1] == "decl" && index < len(p.decls):
			p.decls[index].Object(line, p.relabel(strings.ReplaceAll(m[4], "\n\t", "; ")))
			assigned = true
		case m[1] == "entry" && index < len(p.functions):
			f := p.functions[index]
			f.Fault = &outline.Fault{
				Position: f.Position,
				Message:  fmt.Sprintf("%s has the wrong signature: it is %s", f.Name, pkg.Lookup(f.Name).Heading()),
				Hint:     "it must be " + f.question.Signature(f.Name),
			}
			assigned = true
		}
	}
	return assigned
}

var generatedPosition = regexp.MustCompile(`(?:\./)?decl(\d+)\.go:(\d+)`)

// locate finds the first of the student's lines that a message or a stack trace names.
func (p *plugin) locate(text string) (source.Position, bool) {
	if m := generatedPosition.FindStringSubmatch(text); m != nil {
		index, err := strconv.Atoi(m[1])
		if line, _ := strconv.Atoi(m[2]); err == nil && index < len(p.decls) {
			return source.Position{File: p.decls[index].File, Line: line}, true
		}
	}
	return source.Position{}, false
}

// relabel puts the student's own file names into a message.
func (p *plugin) relabel(message string) string {
	return generatedPosition.ReplaceAllStringFunc(message, func(generated string) string {
		at, _ := p.locate(generated)
		return at.String()
	})
}
