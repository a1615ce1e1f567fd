package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/lang/r/script"
	"mcgrade/grader/source"
)

// outline gives each statement of a file that defines f as its line and the names that it assigns.
func outline(t *testing.T, name, text string) string {
	t.Helper()
	s, err := script.Read([]source.File{{Name: name, Text: text}})
	require.NoError(t, err)
	answer := s.Answer("f", nil)
	require.NotNil(t, answer)
	var parts []string
	for _, step := range answer.Steps {
		parts = append(parts, fmt.Sprint(step.Statement.Line, strings.Join(step.Statement.Assigns, "+")))
	}
	return strings.Join(parts, " ")
}

func TestStatementsEndWhereREndsThem(t *testing.T) {
	for text, want := range map[string]string{
		"a <- 1; b = 2\nf <- function(n)\n  if (n)\n    x <- 1\nc <- 3":                "1a 1b 2f 5c",
		"p <- plot(1) +\n  lines(2)\nf <- \\(n) n |>\n  sqrt()":                        "1p 3f",
		"s <- \"a\n}#\"\nr <- r\"(\\\")\" # ' {\n`f` <- function() 1":                  "1s 3r 4f",
		"{\n  if (a) b <- 1\n  else d <- 2\n}\nf = function(x = 1) { y <- x }":         "1b+d 5f",
		"x[i]$y <- 1\nnames(z[1]) <- 2\n3 -> w\nfor (i in 1:2) assign('v', i)\nf <- 1": "1x 2z 3w 4i+v 5f",
		"g(a = 1, function() b <- 2, d <- 3)\nf <- g <- function() 1":                  "1d 2f+g",
	} {
		assert.Equal(t, want, outline(t, "a.R", text), text)
	}
}

func TestABrokenStatementSpoilsNoOther(t *testing.T) {
	const after = "M <- 2\nf <- function(n) {\n  M\n}\n"
	for broken, want := range map[string]string{
		"g <- function(n) {\n  if (n) {\n    x <- 1\n}\n":   "1g 5M 6f",
		"g <- function(n) {\n  x <- 1 }\n  M <- 3\n}\n":     "1g 5M 6f",
		"g <- function(n) {\n  x <- c(1, 2\n  x\n}\n":       "1g 5M 6f",
		"g <- function(n) {\n  print(\"open)\n  x\n}\n":     "1g 5M 6f",
		"g <- function(n) {\nif (n) {\nx <- 1\n}\n":         "1g 6f",
		"hist(x, main = 'it's')\n\n\n\n":                    "1 5M 6f",
		"Exercise 2: what doesn't work (yet\nx <- 1)\n\n\n": "1 2x 5M 6f",
	} {
		assert.Equal(t, want, outline(t, "a.R", broken+after), broken)
	}
}

func TestOnlyChunksOfRAreRead(t *testing.T) {
	notebook := strings.Join([]string{
		"---", "title: x <- 1", "---", "```{r setup, eval=FALSE}", "a <- c(1,", "```",
		"Prose, with `r b <- 1` in it.", "```{python}", "c = 1", "```", "```r", "d <- 1", "```",
		"- A list:", "  ```{R}", "  #| echo: false", "  e <- 1", "```{r}", "f <- function() 1",
	}, "\n")
	assert.Equal(t, "5a 17e 19f", outline(t, "Lab.QMD", notebook))
}

func TestWhichDefinitionCounts(t *testing.T) {
	const stub = "f <- function() {\n  # yours\n  " + script.Stub + "\n}"
	for want, files := range map[string][]source.File{
		"a.R:2":   {{Name: "a.R", Text: "f <- function() 1\nf <- Vectorize(g)\nf <- f(3)"}},
		"a.R:1":   {{Name: "a.R", Text: "f <- function() 1\nf <- function() ___\n" + stub}},
		"z.R:1":   {{Name: "a.R", Text: stub}, {Name: "z.R", Text: "f <- function() ___"}},
		"new.R:1": {{Name: "old.R", Text: "f <- function() 1"}, {Name: "new.R", Text: "f <- function() 2", Upload: 1}},
		"b.R:3":   {{Name: "b.R", Text: "f <- function() 1\nouter <- function(n) {\n  f <- function() 2\n}"}},
	} {
		s, err := script.Read(files)
		require.NoError(t, err)
		answer := s.Answer("f", []string{"outer"})
		assert.Equal(t, want, answer.Definition.Position.String())
		assert.Nil(t, answer.Twice("f"), want)
	}
}

func TestCopiesAgreeAndRivalsAreInDoubt(t *testing.T) {
	for other, inDoubt := range map[string]bool{"f <- function(n)\n  n # the same": false, "f <- function(n) -n": true} {
		s, err := script.Read([]source.File{{Name: "a.R", Text: "f <- function(n) n"}, {Name: "b.R", Text: other}})
		require.NoError(t, err)
		assert.Equal(t, inDoubt, s.Answer("f", nil).Twice("f") != nil)
	}
}

func TestTrapsAreMended(t *testing.T) {
	s, err := script.Read([]source.File{{Name: "a.R", Text: "f <- function(x) c(1:length(x)-1, 1:(n-1), max(0, x), max(x), min(x, na.rm = TRUE), ___)"}})
	require.NoError(t, err)
	assert.Equal(t, "f <- function(x) c(1:(length(x)-1), 1:(n-1), pmax(0, x), max(x), min(x, na.rm = TRUE), .blank())", s.Answer("f", nil).Definition.Text(true))
}

func FuzzRead(f *testing.F) {
	f.Add("```{r}\nM <- ___\ng <- function(n, k = 2) {\n  f <- \\(x) max(0, 1:x-1)\n}}\nf <- r\"-(a)-\"\n```", true)
	f.Add("f <- function(n) {\n  x[1]$`y` <- 'a\n}\nnames(f)) <- 1", false)
	f.Fuzz(func(t *testing.T, text string, isNotebook bool) {
		name := map[bool]string{false: "a.R", true: "a.Rmd"}[isNotebook]
		s, err := script.Read([]source.File{{Name: name, Text: strings.ToValidUTF8(text, "?")}})
		if err != nil || s.Answer("f", []string{"g"}) == nil {
			return
		}
		answer := s.Answer("f", []string{"g"})
		needed, _ := answer.Reach()
		require.Contains(t, needed, answer.Definition)
		for _, step := range answer.Steps {
			require.NotEmpty(t, step.Statement.Text(true))
			require.LessOrEqual(t, step.Statement.Line, strings.Count(text, "\n")+1)
		}
	})
}
