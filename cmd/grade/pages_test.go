package main

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// markExample marks the manual's Moodle download into dir/reports.
func markExample(t *testing.T, dir string) string {
	t.Helper()
	example := filepath.Join(repository, "examples/moodle")
	return run(t, dir, "grade", "class", example+"/download.zip", "--only", "sheet3", "--gradebook", example+"/worksheet.csv", "--late-penalty", "10%")
}

func (b tab) emulate(media string, features ...*emulation.MediaFeature) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media, Features: features})
	require.NoError(b.t, err)
}

// leastContrast is that of any text or line of a plot against the page, as WCAG measures it.
const leastContrast = `(() => {
	const light = colour => {
		const [r, g, b] = colour.match(/[\d.]+/g).map(c => ((c / 255 + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const paper = light(getComputedStyle(document.body).backgroundColor);
	const colours = (selector, property) => [...document.querySelectorAll(selector)].map(e => getComputedStyle(e)[property]);
	const inks = [...colours("svg path", "stroke"), ...colours("svg text", "fill"), ...colours("p, a, .status", "color")];
	return Math.min(...[...new Set(inks)].filter(c => c != "none").map(light).map(ink => Math.max(ink / paper, paper / ink)));
})()`

func TestThePagesInABrowser(t *testing.T) {
	t.Parallel()
	b := openBrowserTab(t)
	dir := t.TempDir()
	markExample(t, dir)
	const bob = "reports/Example B_12/report.html"

	// From a question to its students, and on to that question in a report.
	b.openFile(dir, "reports/index.html")
	b.do(click(`.tally a[href$=q5]`))
	assert.Contains(t, b.text(":target"), "Marked 0 (2): Example B_12, Example C_13")
	b.follow(click(`:target a[href*="B_12"]`))
	assert.Equal(t, "Mark for Example B_12", b.text("h1"))
	assert.Contains(t, b.text(":target h3"), "FAIL 0/6 sheet3/q5")

	// The same from a mistake.
	b.openFile(dir, "reports/index.html")
	b.do(click(".mistake summary"))
	mistake := b.text(".mistake summary")
	b.follow(click(".mistake a"))
	assert.Contains(t, mistake, evaluate[string](b, `document.querySelector(":target").id`))

	// An A4 page has about 700 pixels between its margins.
	b.openFile(dir, bob)
	b.do(chromedp.EmulateViewport(700, 1000))
	b.emulate("print")
	assert.Empty(t, evaluate[[]string](b, `
		document.querySelectorAll("details").forEach(d => d.open = true);
		[...document.querySelectorAll(".checks td")]
			.filter(td => td.getBoundingClientRect().right > td.closest(".scroll").getBoundingClientRect().right + 1)
			.map(td => td.innerText)`), "cut off in print")
	assert.Regexp(t, `\de-\d\d`, b.text(`[id="sheet3/q5"] .checks`))

	for _, page := range []string{"reports/index.html", bob} {
		b.openFile(dir, page)
		for _, look := range []struct{ scheme, forced string }{{"dark", "none"}, {"dark", "active"}, {"light", "none"}} {
			b.emulate("screen", &emulation.MediaFeature{Name: "prefers-color-scheme", Value: look.scheme}, &emulation.MediaFeature{Name: "forced-colors", Value: look.forced})
			isWhite := evaluate[string](b, "getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
			assert.Equal(t, look.scheme == "light", isWhite)
			assert.Greater(t, evaluate[float64](b, leastContrast), 4.5, page, look)
		}
		assert.True(t, b.fitsPhone(), page)
	}
	b.openFile(dir, "reports/index.html")
	assert.Contains(t, b.text("#students"), "Awaiting: all written answers", "on a phone")
}
