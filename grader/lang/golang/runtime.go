package golang

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/lang/golang/internal/outline"
	"mcgrade/grader/lang/golang/internal/sandbox"
	"mcgrade/grader/lang/golang/internal/wasm"
)

// allocator is what makes a small slice, as a chain does at every step. It stays in the plugin, where it is a quarter quicker.
var allocator = []string{
	"runtime.makeslice", "runtime.newobject", "runtime.mallocgc", "runtime.mallocgcSmallNoscan", "runtime.publicationBarrier", "runtime.memmove",
}

// open hands a plugin to the sandbox.
func (p *program) open(ctx context.Context, built *plugin) (*sandbox.Module, error) {
	shared, err := p.runtimeFunctions(ctx)
	if err != nil {
		return nil, err
	}
	shared = slices.DeleteFunc(shared, func(name string) bool { return slices.Contains(allocator, name) })
	cache, err := disk.Cache("runtime")
	if err != nil {
		return nil, err
	}
	return sandbox.Open(sandbox.Plugin{Path: filepath.Join(built.dir, moduleFile), Shared: shared, Cache: cache, Threads: p.threads}), nil
}

// runtimeFunctions names those that a program which does nothing has, and so that every plugin has.
func (p *program) runtimeFunctions(ctx context.Context) ([]string, error) {
	list := p.toolchain.stored("runtime", ".functions")
	if text, err := disk.ReadSealed(list); err == nil {
		return strings.Fields(string(text)), nil
	}
	empty := outline.Package{Path: "main", Files: []string{"package main\nfunc main() {}\n"}}
	if err := p.compilePackage(ctx, p.dir, empty); err != nil {
		return nil, err
	}
	if err := p.link(ctx, p.dir); err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(filepath.Join(p.dir, moduleFile))
	if err != nil {
		return nil, err
	}
	names, err := wasm.Names(binary)
	if err != nil {
		return nil, nil // no plugin from this Go can be split, so each is run whole
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "main.main" })
	return names, disk.WriteSealed(list, []byte(strings.Join(names, "\n")))
}
