// Package build compiles a submission to a WebAssembly plugin, leaving out
// whatever does not compile, and loads it into the sandbox.
package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"mcgrade"
	"mcgrade/grader/disk"
	"mcgrade/grader/proc"
)

// language is the Go that submissions are written in, whichever Go compiles them.
const language = "go1.26"

// GoMod is the go.mod under which the kit builds by itself.
const GoMod = "module mcgrade\n\ngo 1.26\n"

const guestPackage = "mcgrade/grader/guest"

// A Toolchain is the installed Go, with the packages that plugins link against.
type Toolchain struct {
	Version string

	goCommand, root, tools string
	packages               string // holds <import path>.a for each package built so far
	progress               func(string)
	building               sync.Mutex
}

// Find locates Go. Progress is told of slow work before it starts.
func Find(ctx context.Context, progress func(string)) (*Toolchain, error) {
	const hint = "\n  hint: install Go 1.26 or later from https://go.dev/dl/"
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("cannot find the go command, which compiles submissions" + hint)
	}
	t := &Toolchain{goCommand: goCommand, progress: progress}
	out, err := t.runGo(ctx, os.TempDir(), "env", "-json", "GOVERSION", "GOROOT", "GOTOOLDIR")
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, hint)
	}
	var env struct{ GOVERSION, GOROOT, GOTOOLDIR string }
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("cannot tell which Go %s is: %w%s", goCommand, err, hint)
	}
	t.root, t.tools = env.GOROOT, env.GOTOOLDIR
	t.Version, _, _ = strings.Cut(strings.TrimPrefix(env.GOVERSION, "devel "), " ")
	if version.Compare(t.Version, language) < 0 {
		return nil, fmt.Errorf("%s is %s, which is too old%s", goCommand, t.Version, hint)
	}
	cache, err := disk.Cache("packages")
	if err != nil {
		return nil, err
	}
	key := sha256.New()
	_, _ = fmt.Fprintln(key, env)
	err = eachSupportFile(func(name string, data []byte) error {
		_, err := fmt.Fprintf(key, "%s %q", name, data)
		return err
	})
	t.packages = filepath.Join(cache, fmt.Sprintf("%.8x", key.Sum(nil)))
	disk.Touch(t.packages)
	disk.Prune(cache, 3, 24*time.Hour)
	return t, err
}

func eachSupportFile(visit func(name string, data []byte) error) error {
	for _, fsys := range []fs.FS{mcgrade.Kit, mcgrade.Guest} {
		if err := disk.Walk(fsys, ".", visit); err != nil {
			return err
		}
	}
	return visit("go.mod", []byte(GoMod))
}

// target selects the plugin's platform, and shuts out the caller's settings.
var target = []string{
	"GOOS=wasip1", "GOARCH=wasm", "GOWASM=", "GOEXPERIMENT=", "GOFIPS140=off", "CGO_ENABLED=0",
	"GOFLAGS=", "GOENV=off", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOPROXY=off",
}

func (t *Toolchain) runGo(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, t.goCommand, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), target...), &stdout, &stderr
	err := proc.Start(cmd)
	if err == nil {
		err = cmd.Wait()
	}
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], errors.Join(ctx.Err(), err), bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.Bytes(), nil
}

func (t *Toolchain) archive(importPath string) string {
	return filepath.Join(t.packages, filepath.FromSlash(importPath)+".a")
}

// provide builds those of the packages that the cache lacks. Each is stored
// after all that it imports, so an interrupted run leaves nothing half done.
func (t *Toolchain) provide(ctx context.Context, scratch string, importPaths []string) error {
	t.building.Lock()
	defer t.building.Unlock()
	missing := slices.DeleteFunc(append(importPaths, "runtime", guestPackage), func(p string) bool {
		_, err := os.Stat(t.archive(p))
		return err == nil
	})
	if len(missing) == 0 {
		return nil
	}
	t.progress("compiling Go's standard library for the sandbox (first use only)")
	module := filepath.Join(scratch, "kit")
	err := eachSupportFile(func(name string, data []byte) error { return disk.Write(filepath.Join(module, name), data) })
	if err != nil {
		return err
	}
	out, err := t.runGo(ctx, module, append([]string{"list", "-trimpath", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, missing...)...)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(out)) {
		importPath, built, _ := strings.Cut(strings.TrimSpace(line), " ")
		if built == "" {
			continue // unsafe has no archive
		}
		data, err := os.ReadFile(built)
		if err != nil {
			return err
		}
		if _, err := disk.Create(t.archive(importPath), data); err != nil {
			return err
		}
	}
	return nil
}
