package r_test

import (
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/call"
	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/lang"
	"mcgrade/grader/lang/r"
	"mcgrade/grader/mark/marktest"
	"mcgrade/grader/source"
	"mcgrade/grader/stat"
)

func TestMain(m *testing.M) { marktest.Main(m) }

var sampler = call.Signature{
	Name: "F", R: call.InR{Name: "f"}, Random: true,
	In: []call.Field{{Name: "n", Type: call.Whole}}, Out: []call.Field{{Name: "x", Type: call.Vector}},
}

func build(t *testing.T, s call.Signature, options lang.Options, files ...source.File) call.Func {
	t.Helper()
	marktest.NeedR(t)
	program, err := r.Language{}.Open(t.Context(), options).Build(t.Context(), files, lang.Order{Functions: []call.Signature{s}, Threads: 1})
	require.NoError(t, err)
	t.Cleanup(program.Close)
	return program.Answers["F"].Func
}

func scriptOf(t *testing.T, text string) call.Func {
	return build(t, sampler, lang.Options{}, source.File{Name: "a.R", Text: text})
}

func request(n int) call.Request {
	return call.Request{Calls: 1, Args: call.Shared(call.NumberOf(float64(n))), Size: n, Seed: 7, Draws: 1 << 22, Sequence: true}
}

func reply(t *testing.T, f call.Func, request call.Request) call.Reply {
	t.Helper()
	got, err := f.Call(t.Context(), request)
	require.NoError(t, err)
	return got
}

func values(t *testing.T, f call.Func, n int) []float64 {
	t.Helper()
	got := reply(t, f, request(n))
	require.Nil(t, got.Failure)
	require.Nil(t, got.Forbidden)
	return got.First("x").Data
}

// Each script's f must give 1, as it would at the console with the failing lines passed over.
func TestAnAnswerGetsWhatItUsesAndNothingElseRuns(t *testing.T) {
	for name, text := range map[string]string{
		"as at the first call":    "M <- 1; f <- function(n) M; try_it <- function() f(1); try_it(); M <- 2",
		"or else the last":        "M <- 2; f <- function(n) M; M <- 1",
		"each as of its own time": "k <- 1; g <- function() k; M <- g(); k <- 5; f <- function(n) M",
		"changed in place":        "M <- c(5, 5); for (i in 1:2) M[i] <- i / 3; f <- function(n) sum(M)",
		"defined after the call":  "f <- function(n) g(); f(1); g <- function() pi / base::pi; pi <- 3",
		"past a failure":          "M <- 1; M <- ___; M <- stop('no'); f <- function(n) M",
		"a local of that name":    "M <- quit(); repeat {}; f <- function(n) { M <- 1; M }",
		"a function of that name": "mean <- { repeat {} }; c <- ___; f <- function(n) mean(c(0, 2))",
		"made by a factory":       "make <- function(k) function(n) k; f <- Vectorize(make(1))",
		"with a counter":          "count <- 0; bump <- function() count <<- count + 1; f <- function(n) { bump(); count }",
		"set-up inside":           "f <- function(n) { library(ggplot2); setwd('/'); png('a.png'); hist(1:9); dev.off(); Sys.sleep(1e6); is(1, 'numeric') }",
		"a method":                "sqrt.money <- function(x) 1; `%or%` <- function(a, b) a; f <- function(n) sqrt(structure(4, class = 'money')) %or% 2",
		"a file of its own":       "f <- function(n) { write.csv(data.frame(x = 1), 'x.csv'); read.csv('x.csv')$x }",
		"in Greek":                "λ <- 1; f <- function(n) λ",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := scriptOf(t, text)
			assert.Equal(t, []float64{1}, values(t, f, 1))
			assert.Equal(t, []float64{1}, values(t, f, 1), "a second request starts afresh")
		})
	}
}

func TestAnotherFileLendsOnlyWhatIsLacking(t *testing.T) {
	other := source.File{Name: "b.R", Text: "T <- 100; M <- 7; scale_by <- 2; helper <- function(x) x * scale_by"}
	assert.Equal(t, []float64{6}, values(t, build(t, sampler, lang.Options{}, other, source.File{Name: "a.R", Text: "M <- 3; f <- function(n) helper(M * T)"}), 1))
}

func TestErrorsHaveRsMessageAndTheStudentsLine(t *testing.T) {
	for want, body := range map[string]string{
		"a.Rmd:6: in log(\"a\"): non-numeric argument": "log('a')",
		"a.Rmd:3: a blank, ___,":                       "M",
		"a.Rmd:6: this does not parse: unexpected":     "1 +* 2",
		"a.Rmd:6: the package MASS is not available":   "MASS::mvrnorm(1)",
		"a.Rmd:6: in ggplot(): could not find":         "ggplot()",
		"a.Rmd:4: f must return a vector of numbers":   "for (i in 1:2) i",
	} {
		f := build(t, sampler, lang.Options{}, source.File{Name: "a.Rmd", Text: "Words.\n```{r}\nM <- ___\nf <- function(n) {\n  x <- 1\n  " + body + "\n}\n```"})
		failure := reply(t, f, request(1)).Failure
		require.NotNil(t, failure, want)
		assert.Contains(t, fmt.Sprint(failure.Position, ": ", failure.Message), want)
	}
}

func TestTheDrawsCanBeMadeAgainInOrder(t *testing.T) {
	got := reply(t, scriptOf(t, `f <- function(n) {
		x <- c(runif(3), rgamma(2, 3, scale = 0.5))
		for (i in 1:3000) x <- c(x, rbeta(1, 2, 2), stats::runif(1), if (i %% 2) rexp(1, 4) else rexp(1, 5), runif(1))
		c(x, rnorm(5000, 1, 2), runif(7))
	}`), request(17_012))
	assert.Equal(t, 17_012, got.Draws.Total)
	assert.Contains(t, got.Draws.Tallies, draw.Tally{Call: draw.Call{Kind: draw.Gamma, A: 3, B: 2}, Count: 2})
	assert.Equal(t, got.First("x").Data, got.Draws.Replay(7))
}

// Each expression gives n values of a law, by one of the harness's several ways.
func TestDrawsFollowRsLaws(t *testing.T) {
	const n = 20_000
	for code, def := range map[string]dist.Def{
		"runif(n, max = c(2, 4)) / c(2, 4)":                    {Family: "uniform", Params: []float64{0, 1}},
		"sapply(1:n, function(i) (rnorm(1, i, 2) - i) / 2)":    {Family: "normal", Params: []float64{0, 1}},
		"rnorm(numeric(n), 1:n) - 1:n":                         {Family: "normal", Params: []float64{0, 1}},
		"sapply(1:n, function(i) i * rexp(1, i))":              {Family: "exponential", Params: []float64{1}},
		"sapply(1:n, function(i) rgamma(1, 3, scale = i) / i)": {Family: "gamma", Params: []float64{3, 1}},
		"rpois(n, rgamma(n, 2, 1))":                            {Family: "negbinomial", Params: []float64{2, 0.5}},
		"rbinom(n, 5, 0.3)":                                    {Family: "binomial", Params: []float64{5, 0.3}},
		"sample(3, n, TRUE, prob = c(1, 0, 3))":                {Values: []float64{1, 3}, Probs: []float64{0.25, 0.75}},
		"replicate(n, sample(4)[3])":                           {Values: []float64{1, 2, 3, 4}, Probs: []float64{0.25, 0.25, 0.25, 0.25}},
		"replicate(n, sample(3, 2, prob = c(2, 1, 1))[2])":     {Values: []float64{1, 2, 3}, Probs: []float64{1.0 / 3, 1.0 / 3, 1.0 / 3}},
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			law, err := def.Law()
			require.NoError(t, err)
			got := values(t, scriptOf(t, "f <- function(n) "+code), n)
			require.Len(t, got, n)
			assert.Less(t, stat.Distance(stat.Sort(got), law).Size(), stat.Margin(n, 1e-4))
		})
	}
	assert.True(t, math.IsNaN(values(t, scriptOf(t, "f <- function(n) rgamma(1, -1) + rnorm(1, 0, -1)"), 1)[0]))
}

func TestASeedRepeatsDrawsOnlyWithinACall(t *testing.T) {
	plain := values(t, scriptOf(t, "f <- function(n) runif(1)"), 1)
	twice := request(4)
	twice.Calls = 2
	got := reply(t, scriptOf(t, "f <- function(n) sapply(c(1, 2, 1, 2), function(s) { set.seed(s); runif(1) })"), twice)
	first := got.Results["x"][0].Data
	assert.Equal(t, []float64{plain[0], first[1], plain[0], first[1]}, first)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(slices.Concat(first, got.Results["x"][1].Data)))), 4)
	assert.Contains(t, got.Remark, "set.seed")
	assert.Equal(t, 8, got.Draws.Total)
}

func TestAnyOtherDrawOrABannedNameIsAnOffence(t *testing.T) {
	banning := request(1)
	banning.Banned = []string{"qnorm", "NormalQuantile"}
	for code, want := range map[string]string{
		"rt(1, 3)":                  "a draw by rt,",
		"try(stats::rgeom(1, 0.5))": "a draw by stats::rgeom,",
		"{ x <- rlogis(1); rm(.Random.seed, envir = globalenv()); x }": "a draw by rlogis,",
		"stats::qnorm(0.3)":           "a use of qnorm,",
		"do.call('qnorm', list(0.3))": "a use of qnorm,",
	} {
		offence := reply(t, scriptOf(t, "f <- function(n) "+code), banning).Forbidden
		require.NotNil(t, offence, code)
		assert.Contains(t, offence.What, want)
	}
	assert.Nil(t, reply(t, scriptOf(t, "qnorm <- function(p) p\nf <- function(n) qnorm(length(.Random.seed))"), banning).Forbidden)
}

func TestAProcessThatHasSeenAHiddenCaseIsNotShownAgain(t *testing.T) {
	f := scriptOf(t, "f <- function(n) { cat(getOption('seen', 'nothing')); options(seen = n); 1 }")
	hidden := request(77)
	hidden.Secret = true
	assert.Equal(t, "nothing", reply(t, f, hidden).Output)
	assert.Equal(t, "77", reply(t, f, hidden).Output)
	assert.Equal(t, "nothing", reply(t, f, request(1)).Output)
}

func TestUnconfinedGivesTheSameDraws(t *testing.T) {
	file := filepath.Join(t.TempDir(), "own")
	code := source.File{Name: "a.R", Text: fmt.Sprintf("f <- function(n) { try(cat(1, file = %q)); rexp(n) }", file)}
	confined := values(t, build(t, sampler, lang.Options{}, code), 5000)
	assert.NoFileExists(t, file)
	assert.Equal(t, confined, values(t, build(t, sampler, lang.Options{Unconfined: true}, code), 5000))
	assert.FileExists(t, file)
}

func TestGuards(t *testing.T) {
	dir := t.TempDir()
	reference := filepath.Join(dir, "reference.R")
	require.NoError(t, os.WriteFile(reference, []byte("secret"), 0o600))
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	const harness = "h <- environment(set.seed); "
	guards := map[string]struct{ code, want string }{
		"reading the reference": {fmt.Sprintf("readLines(%q)", reference), "cannot open"},
		"listing its folder":    {fmt.Sprintf("stopifnot(length(list.files(%q)) > 0)", dir), "is not TRUE"},
		"writing a file":        {fmt.Sprintf("writeLines('x', %q)", filepath.Join(dir, "new")), "cannot open"},
		"changing one":          {fmt.Sprintf("stopifnot(any(Sys.chmod(%q, '777'), file.remove(%[1]q), file.symlink(%[1]q, 'a'), Sys.setFileTime(%[1]q, Sys.time())))", reference), "is not TRUE"},
		"system":                {fmt.Sprintf("system('touch %s/new', intern = TRUE)", dir), "cannot popen"},
		"a socket":              {fmt.Sprintf("socketConnection('127.0.0.1', %d)", listener.Addr().(*net.TCPAddr).Port), "cannot open"},
		"a signal":              {"stopifnot(tools::pskill(Sys.getpid(), tools::SIGCONT))", "is not TRUE"},
		"quit":                  {"quit('no')", "quit would end R"},
		"quit, by stealth":      {".Internal(quit('no', 0L, FALSE))", "without returning a result"},
		"an endless loop":       {"repeat {}", "endless loop"},
		"endless draws":         {"repeat runif(1e5)", "had not finished after"},
		"sleep":                 {".Internal(Sys.sleep(1e6))", "slept or waited"},
		"a memory hog":          {"x <- list(); repeat x[[length(x) + 1]] <- numeric(1e7)", "memory"},
		"a large file":          {"writeBin(numeric(1e6), 'a')", "wrote too much"},
		"a full scratch folder": {"repeat writeBin(numeric(1e5), tempfile())", "wrote too much"},
		"a forged result":       {harness + "h$send('done', 0, 0)", "interfered"},
		"a flood of numbers":    {harness + "writeBin(c(9, 1e15), h$channel$to); flush(h$channel$to)", "interfered"},
		"handing draws back":    {harness + "runif(5000); h$send('settle', 0, -5000)", "interfered"},
	}
	for name, g := range guards {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := reply(t, scriptOf(t, "f <- function(n) {\n"+g.code+"\n1\n}"), request(1))
			require.NotNil(t, got.Failure)
			assert.Contains(t, got.Failure.Message, g.want)
			assert.NotContains(t, got.Output, "secret")
		})
	}
	t.Cleanup(func() {
		assert.NoFileExists(t, filepath.Join(dir, "new"))
		assert.FileExists(t, reference)
		require.NoError(t, listener.SetDeadline(time.Now().Add(time.Millisecond)))
		_, err := listener.Accept()
		assert.Error(t, err, "something connected")
		assert.NoError(t, listener.Close())
	})
}

func TestResettingTheHarnessCannotHideADraw(t *testing.T) {
	got := reply(t, scriptOf(t, "f <- function(n) { x <- rbeta(n, 3, 2); environment(set.seed)$start_decks(); x }"), request(1000))
	require.Nil(t, got.Failure)
	assert.GreaterOrEqual(t, got.Draws.Total, 1000)
	assert.Equal(t, draw.Beta, got.Draws.Tallies[1].Kind)
}

func TestResultsInEachOfRsShapes(t *testing.T) {
	pair := []call.Field{{Name: "x", Label: "estimate"}, {Name: "y", Label: "se"}}
	rejection := []call.Field{{Name: "x", Type: call.Vector, Label: "samples"}, {Name: "y", Label: "M", Optional: true}}
	rows := []call.Field{{Name: "x", Type: call.Matrix}}
	for _, c := range []struct {
		out   []call.Field
		codes []string
		want  string
	}{
		{sampler.Out, []string{"1:2", "c(a = 1, b = 2)", "t(1:2)", "list(1, 2L)", "data.frame(y = 1:2)", "list(samples = 1:2)"}, "[1 2][] []"},
		{pair, []string{"c(1, 2)", "list(se = 2, estimate = 1, n = 9)", "c(se = 2, mean = 1)", "data.frame(estimate = 1, se = 2)"}, "[1][] [2]"},
		{rejection, []string{"1:2", "list(samples = 1:2, m = 5)", "list(x = 1:2, M = NULL)"}, "[1 2][] []"},
		{rejection, []string{"list(M = 3, samples = 1:2)", "data.frame(samples = 1:2, M = 3)"}, "[1 2][] [3]"},
		{rows, []string{"rbind(1:2, 3:4)", "data.frame(a = c(1, 3), b = c(2, 4))", "list(1:2, c(3, 4))"}, "[1 2 3 4][2 2] []"},
		{rows, []string{"list(NULL, 1, numeric())"}, "[1][0 1 0] []"},
	} {
		s := sampler
		s.Out = c.out
		f := build(t, s, lang.Options{}, source.File{Name: "a.R", Text: "f <- function(n) switch(n, " + strings.Join(c.codes, ", ") + ")"})
		for i, code := range c.codes {
			asking := request(i + 1)
			asking.Size = 10
			got := reply(t, f, asking)
			require.Nil(t, got.Failure, code)
			assert.Equal(t, c.want, fmt.Sprintf("%v%v %v", got.First("x").Data, got.First("x").Rows, got.Numbers("y")), code)
		}
	}
}
