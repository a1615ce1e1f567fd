package sandbox

import (
	"fmt"
	"regexp"
	"strings"

	"mcgrade/grader/call"
)

// lastWords matches the start of what the Go runtime prints as a program dies.
var lastWords = regexp.MustCompile(`(?m)(panic: |fatal error: |runtime: (goroutine stack exceeds|out of memory))(.*)`)

func crash(r reply, printed string, memory uint64) Outcome {
	failure := &call.Failure{Message: "it ended without returning a result"}
	stderr := string(r.Stderr)
	trace := ""
	if at := lastWords.FindStringIndex(stderr); at != nil {
		failure.Message = stderr[at[0]:at[1]]
		trace = stderr[at[0]:]
		// The runtime's words went down the same channel as println's.
		if own := lastWords.FindStringIndex(printed); own != nil {
			printed = printed[:own[0]]
		}
	}
	switch {
	case strings.HasPrefix(failure.Message, "runtime: goroutine stack") || strings.Contains(r.Trouble, "stack overflow"):
		failure.Message = "stack overflow: a function calls itself without end"
	case strings.Contains(failure.Message, "out of memory"):
		failure.Message = fmt.Sprintf("out of memory: the limit is %d MiB", memory>>20)
	}
	return Outcome{Reply: call.Reply{Failure: failure, Output: printed}, Trace: trace}
}

// A tail keeps the last bytes written to it, or else the start of a crash dump
// that is too long to keep whole.
type tail struct {
	kept  []byte
	dying bool
	dump  int // bytes since the runtime's last words began
}

const tailSize = 128 << 10

func (t *tail) Write(p []byte) (int, error) {
	t.dying = t.dying || string(p) == "fatal error: "
	if t.dying {
		t.dump += len(p)
	}
	if t.dump > tailSize/2 {
		return len(p), nil
	}
	if len(t.kept) > 2*tailSize {
		t.kept = append(t.kept[:0], t.last()...)
	}
	t.kept = append(t.kept, p[max(len(p)-tailSize, 0):]...)
	return len(p), nil
}

func (t *tail) last() []byte { return t.kept[max(len(t.kept)-tailSize, 0):] }
