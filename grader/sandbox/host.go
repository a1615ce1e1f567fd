package sandbox

import (
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"mcgrade/grader/draw"
)

// maxPrinted is how much of a job's output is kept.
const maxPrinted = 2000

// A host is the worker's side of the functions that package guest imports.
type host struct {
	replies   *gob.Encoder
	collected uint64 // the bytes ever allocated, as of the last collection

	job            Job
	given          func(float64) float64
	request, frame []byte
	stderr         tail
	printed        int
	draws, calls   int
	lastPulse      time.Time
}

func (h *host) send(r reply) {
	if h.replies.Encode(r) != nil {
		os.Exit(0) // the grader is gone
	}
}

func (h *host) begin(job Job) error {
	*h = host{replies: h.replies, collected: h.collected, job: job, frame: h.frame[:0]}
	for _, x := range append([]float64{float64(job.Entry), float64(job.N), float64(len(job.Args))}, job.Args...) {
		h.request = binary.LittleEndian.AppendUint64(h.request, math.Float64bits(x))
	}
	switch {
	case job.Quantile != nil:
		law, err := job.Quantile.Law()
		h.given = law.Quantile
		return err
	case job.Density != nil:
		law, err := job.Density.Law()
		h.given = law.Prob
		return err
	}
	return nil
}

func (h *host) finish(err error) {
	r := reply{Done: true, FrameSize: len(h.frame), OutOfDraws: errors.Is(err, errOutOfDraws), Stderr: h.stderr.last()}
	if err != nil {
		r.Trouble = err.Error()
	}
	h.send(r)
	if _, err := os.Stdout.Write(h.frame); err != nil {
		os.Exit(0) // the grader is gone
	}
}

// collect runs the garbage collector if enough has built up to be worth it.
func (h *host) collect() {
	const worthwhile = 24 << 20
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.TotalAlloc-h.collected > worthwhile {
		h.collected = stats.TotalAlloc
		runtime.GC()
	}
}

// A host function ends its guest by panicking, which the guest cannot recover from.
var (
	errOutOfDraws = errors.New("out of draws")
	errProtocol   = errors.New("the guest broke protocol")
)

func (h *host) export(ctx context.Context, engine wazero.Runtime) error {
	type types = []api.ValueType
	span, float := types{api.ValueTypeI32, api.ValueTypeI32}, types{api.ValueTypeF64}
	_, err := engine.NewHostModuleBuilder("grader").
		NewFunctionBuilder().WithGoFunction(api.GoFunc(h.seed), nil, types{api.ValueTypeI64}).Export("seed").
		NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(h.read), span, nil).Export("read").
		NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(h.write), span, nil).Export("write").
		NewFunctionBuilder().WithGoFunction(api.GoFunc(h.callGiven), float, float).Export("given").
		NewFunctionBuilder().WithGoFunction(api.GoFunc(h.pulse), nil, nil).Export("pulse").
		Instantiate(ctx)
	return err
}

func (h *host) seed(_ context.Context, stack []uint64) { stack[0] = h.job.Seed }

// floatsAt is the guest's memory that holds stack[1] floats from address stack[0].
func floatsAt(guest api.Module, stack []uint64) []byte {
	memory, ok := guest.Memory().Read(api.DecodeU32(stack[0]), 8*api.DecodeU32(stack[1]))
	if !ok {
		panic(errProtocol)
	}
	return memory
}

func (h *host) read(_ context.Context, guest api.Module, stack []uint64) {
	h.request = h.request[copy(floatsAt(guest, stack), h.request):]
}

func (h *host) write(_ context.Context, guest api.Module, stack []uint64) {
	section := floatsAt(guest, stack)
	if len(h.frame)+len(section) > maxFrame(h.job.N) {
		panic(errProtocol)
	}
	h.frame = appendSection(h.frame, section)
}

func (h *host) callGiven(_ context.Context, stack []uint64) {
	// A formula leaves garbage, and here the guest is safely out of the way.
	if h.calls++; h.calls%(1<<16) == 0 {
		h.collect()
	}
	stack[0] = api.EncodeF64(h.given(api.DecodeF64(stack[0])))
	// The time that our function takes, up to a few calls a sample, is not a stall.
	if h.calls%draw.PulseEvery == 0 && h.calls <= 4*h.job.N {
		h.showProgress()
	}
}

func (h *host) pulse(context.Context, []uint64) {
	if h.draws += draw.PulseEvery; h.draws > h.job.Draws {
		panic(errOutOfDraws)
	}
	h.showProgress()
}

func (h *host) showProgress() {
	if time.Since(h.lastPulse) > 100*time.Millisecond {
		h.lastPulse = time.Now()
		h.send(reply{})
	}
}

// A printer passes on the beginning of the guest's output at once, so that it
// survives a worker that has to be killed.
type printer struct {
	*host
	isStderr bool
}

func (p printer) Write(text []byte) (int, error) {
	if kept := text[:min(len(text), maxPrinted-p.printed)]; len(kept) > 0 {
		p.printed += len(kept)
		p.send(reply{Printed: kept})
	}
	if p.isStderr {
		return p.stderr.Write(text)
	}
	return len(text), nil
}
