package sandbox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/lang/golang/internal/wasm"
)

// An engine is a plugin as machine code. Its runtime is nil unless it was split in two.
type engine struct {
	wazero          wazero.Runtime
	plugin, runtime wazero.CompiledModule
}

func load(ctx context.Context, p Plugin, h *host) (*engine, error) {
	binary, err := os.ReadFile(p.Path)
	if err != nil {
		return nil, err
	}
	// wazero keeps all that it compiles in one folder. That is the plugin's own, for its later workers.
	own := filepath.Join(filepath.Dir(p.Path), "machine-code")
	isFirst := !disk.Exists(own)
	cache, err := wazero.NewCompilationCacheWithDir(own)
	if err != nil {
		return nil, err
	}
	// Compiling makes garbage fast and is soon over.
	debug.SetGCPercent(400)
	// Left to choose, wazero may interpret, and correct work would run out of time.
	config := wazero.NewRuntimeConfigCompiler().WithCompilationCache(cache).WithDebugInfoEnabled(false)
	e := &engine{wazero: wazero.NewRuntimeWithConfig(ctx, config)}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, e.wazero); err != nil {
		return nil, err
	}
	if err := h.export(ctx, e.wazero); err != nil {
		return nil, err
	}
	if e.compileSplit(ctx, binary, p, own, isFirst) == nil {
		return e, nil
	}
	// Splitting only saves time, and rests on habits of Go's linker that any release may change.
	e.runtime = nil
	e.plugin, err = e.compileLarge(ctx, binary, p)
	return e, err
}

// compileLarge is for a module with the runtime in it. The rest of a plugin is too small to be worth a second thread.
func (e *engine) compileLarge(ctx context.Context, binary []byte, p Plugin) (wazero.CompiledModule, error) {
	return e.wazero.CompileModule(experimental.WithCompilationWorkers(ctx, p.Threads), binary)
}

// compileSplit takes the runtime's machine code from the cache, if this is the plugin's first worker.
func (e *engine) compileSplit(ctx context.Context, binary []byte, p Plugin, own string, isFirst bool) error {
	parts, err := wasm.Split(binary, p.Shared)
	if err != nil {
		return err
	}
	compileRuntime := func() (err error) {
		e.runtime, err = e.compileLarge(ctx, parts.Runtime, p)
		return err
	}
	if isFirst {
		err = withSharedCode(filepath.Join(p.Cache, fmt.Sprintf("%.16x", sha256.Sum256(parts.Runtime))), own, compileRuntime)
	} else {
		err = compileRuntime()
	}
	if err != nil {
		return err
	}
	e.plugin, err = e.wazero.CompileModule(ctx, parts.Plugin)
	return err
}

// withSharedCode links into a folder the machine code that all plugins share, compiles, and
// shares whatever is new. A link that cannot be made costs only compiling again.
func withSharedCode(shared, own string, compile func() error) error {
	const kept = 4
	disk.Touch(shared)
	disk.Prune(filepath.Dir(shared), kept, time.Hour)
	linkAll(shared, own)
	err := compile()
	if err != nil {
		// wazero keeps a checksum, and refuses code that is damaged.
		for _, name := range filesOf(shared) {
			_ = os.Remove(filepath.Join(shared, name))
			_ = os.Remove(filepath.Join(own, name))
		}
		err = compile()
	}
	linkAll(own, shared)
	return err
}

func linkAll(from, to string) {
	for _, name := range filesOf(from) {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o700)
		_ = os.Link(filepath.Join(from, name), filepath.Join(to, name))
	}
}

// filesOf lists a cache of wazero's, which has a folder for each of its versions.
func filesOf(cache string) []string {
	names, _ := fs.Glob(os.DirFS(cache), "*/*") // the pattern is sound
	return names
}

// run starts a fresh instance, and returns when it has ended.
func (e *engine) run(ctx context.Context, config wazero.ModuleConfig, memory *arena) error {
	config = config.WithName(wasm.PluginName).WithStartFunctions()
	plugin, err := e.wazero.InstantiateModule(experimental.WithMemoryAllocator(ctx, memory), e.plugin, config)
	if err != nil {
		return err
	}
	defer plugin.Close(ctx)
	if e.runtime != nil {
		runtime, err := e.wazero.InstantiateModule(ctx, e.runtime, wazero.NewModuleConfig().WithName(""))
		if err != nil {
			return err
		}
		defer runtime.Close(ctx)
	}
	_, err = plugin.ExportedFunction("_start").Call(ctx)
	if exit, exited := errors.AsType[*sys.ExitError](err); exited && exit.ExitCode() == 0 {
		return nil
	}
	return err
}
