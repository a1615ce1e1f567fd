package r

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mcgrade/grader/call"
)

var outOfMemory = fmt.Sprintf("out of memory: the limit is %d MiB", memoryLimit>>20)

// position reads a statement's index, from 1, and a line within it.
func (f *function) position(body *call.Frame) call.Position {
	index := body.Count(len(f.answer.Steps))
	return f.lineOf(index, body.Count(1<<20))
}

func (f *function) lineOf(index, line int) call.Position {
	if index < 1 || index > len(f.answer.Steps) {
		return f.answer.Definition.Position
	}
	at := f.answer.Steps[index-1].Statement.Position
	at.Line += max(line-1, 0)
	return at
}

// syntaxError is how R starts its complaint about a statement that does not parse.
var syntaxError = regexp.MustCompile(`^step(\d+):(\d+):\d+: (.*)`)

// failure reads an error of the student's code.
func (f *function) failure(body *call.Frame) *call.Failure {
	failure := &call.Failure{Position: f.position(body)}
	failure.Message = strings.ReplaceAll(textOf(body), ".blank()", "___")
	if m := syntaxError.FindStringSubmatch(failure.Message); m != nil {
		index, _ := strconv.Atoi(m[1])
		line, _ := strconv.Atoi(m[2])
		if strings.Contains(m[3], "end of input") {
			line = 1
		}
		failure.Position = f.lineOf(index, line)
		failure.Message = "this does not parse: " + m[3]
	}
	for _, s := range slips {
		if s.message.MatchString(failure.Message) {
			failure.Slip = s.slip
			failure.Hint = s.hint
			break
		}
	}
	return failure
}

var slips = []struct {
	message    *regexp.Regexp
	slip, hint string
}{
	{regexp.MustCompile(`a blank, ___`), "blank not filled in", "replace each ___ that this answer uses with your own code"},
	{regexp.MustCompile(`unexpected end of input`), "bracket not closed", "a bracket or a quotation in this statement is never closed"},
	{regexp.MustCompile(`the condition has length > 1`), "if on a vector", "if takes one value; for a vector use ifelse, or index it by the condition"},
	{regexp.MustCompile(`missing value where TRUE/FALSE needed`), "NA in a condition", "a comparison gave NA; look for 0/0, the log of a negative, or an index past the end"},
	{regexp.MustCompile(`could not find function`), "function not found", "see that you define it; functions from packages other than base, stats, utils and methods are not available"},
	{regexp.MustCompile(`must return .* and returned NULL`), "nothing returned", "a function gives the value of its last expression, and that of a loop is NULL"},
	{regexp.MustCompile(`vector memory|cannot allocate`), "out of memory", outOfMemory},
}
