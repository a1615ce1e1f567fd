package main

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/mark/marktest"
)

// A tab is one of a real browser's, whose every failure fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// openBrowserTab starts a Chromium that can reach only this machine.
func openBrowserTab(t *testing.T) tab {
	t.Helper()
	marktest.Need(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"),
		chromedp.NoSandbox, // which it cannot have as root
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.WindowSize(1280, 800),
	)
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	return tab{t, ctx}.another()
}

func (b tab) another() tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	require.NoError(b.t, chromedp.Do(ctx))
	return tab{b.t, ctx}
}

// turn brings the tab to the front, and bounds the wait for something that never comes.
func (b tab) turn() context.Context {
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	b.t.Cleanup(cancel)
	_, err := chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
	require.NoError(b.t, err)
	return ctx
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.turn(), steps...))
}

// follow does steps that lead to another page, and waits for it.
func (b tab) follow(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.turn(), steps...)
	require.NoError(b.t, err)
}

func (b tab) openFile(path ...string) {
	b.t.Helper()
	b.do(chromedp.Navigate("file://" + filepath.Join(path...)))
}

func evaluate[T any](b tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.turn(), chromedp.Evaluate[T](script))
	require.NoError(b.t, err, script)
	return value
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, "document.querySelector(`"+selector+"`).innerText")
}

func (b tab) await(condition string) {
	b.t.Helper()
	_, err := chromedp.Run(b.turn(), chromedp.Poll[bool](condition, chromedp.WithPollingInterval(20*time.Millisecond)))
	require.NoError(b.t, err, condition)
}

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

// fitsPhone reports whether the page needs no scrolling sideways on one.
func (b tab) fitsPhone() bool {
	b.do(chromedp.EmulateViewport(375, 700))
	return evaluate[bool](b, "document.documentElement.scrollWidth <= 375")
}
