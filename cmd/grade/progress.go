package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows work on standard error: as a bar on a terminal, and elsewhere
// as a line now and then.
type progress struct {
	mu        sync.Mutex
	label     string
	bar       *progressbar.ProgressBar // nil unless on a terminal
	done      int
	lastLine  time.Time
	announced map[string]bool
}

func newProgress(label string, timeLeft bool) *progress {
	p := &progress{label: label, lastLine: time.Now(), announced: map[string]bool{}}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		p.bar = progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
			progressbar.OptionSetPredictTime(timeLeft), progressbar.OptionSetElapsedTime(timeLeft), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	}
	return p
}

func (p *progress) announce(work string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.announced[work] {
		return
	}
	p.announced[work] = true
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	fmt.Fprintln(os.Stderr, work)
}

func (p *progress) step(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = max(p.done, done)
	if p.bar != nil && p.done > 0 {
		p.bar.ChangeMax(max(total, p.done))
		_ = p.bar.Set(p.done)
	} else if time.Since(p.lastLine) > 15*time.Second {
		p.lastLine = time.Now()
		fmt.Fprintf(os.Stderr, "%s: %d of %d\n", p.label, p.done, total)
	}
}

func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
