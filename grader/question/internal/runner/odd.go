package runner

import (
	"context"
	"fmt"
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/stat"
)

const (
	// OddN is the n of the extra call.
	OddN = 201
	// What looks wrong at OddN is tried again in so many calls at a smaller odd n, and as many at the
	// even n after it. A right answer ends in 0 in all of the first and none of the second once in 4^24.
	confirmN, confirmCalls = 21, 24
	// oddStream is the label of a stream that no other request has.
	oddStream = -2 << 32
)

// An OddCall is one more call of a function that was right at an even n.
type OddCall struct {
	Run  *Run
	Env  question.Env
	Case *question.Case
	// Request is for one call. Its seed and its budget are replaced.
	Request func(n int) call.Request
	// Results are those that should each be n long, and Extra more.
	Results []string
	Extra   int
	// Main are the first rows of the first of them in the run, if they are independent.
	Main [][]float64
}

// An OddResult is what the call showed.
type OddResult struct {
	// Passed is set if it was seen to work, which is more than to lose no mark.
	Passed  bool
	Finding question.Finding
}

// Check makes the call. That the model answer cannot do it is only noted.
func (o OddCall) Check(ctx context.Context, v *question.Verdict) (OddResult, error) {
	reply, err := o.ask(ctx, OddN, 1)
	if err != nil {
		return OddResult{}, err
	}
	if reply.Failure == nil && o.repeats(reply.First(o.Results[0])) {
		v.Forfeit = !v.Require(question.MethodCheck, false, "other samples from other draws", fmt.Sprintf("the same first %d samples on two seeds", OddN))
		return OddResult{Finding: question.Found("draws not used",
			"whatever the results are like, this scores 0; the samples stay the same when the draws change, so they are not made from them")}, nil
	}
	flaws := o.flaws(reply, OddN)
	if flaws == nil {
		return OddResult{Passed: true}, nil
	}
	proved, err := o.confirm(ctx, reply)
	if err != nil || !proved || o.Env.IsReference() {
		return OddResult{Passed: !proved && flaws[0] == endsBlank}, err
	}
	v.Require("odd-n", false, fmt.Sprintf("n samples at an odd n too, such as %d", OddN), flaws[0])
	if reply.Failure != nil && reply.Failure.Doubt != nil {
		v.Doubt = reply.Failure.Doubt
	}
	return OddResult{Finding: question.Found("wrong at an odd n",
		"it is right at an even n, but at n = %d %s; if you make values in pairs, round n/2 up and keep the first n", OddN, flaws[0])}, nil
}

func (o OddCall) ask(ctx context.Context, n, calls int) (call.Reply, error) {
	request := o.Request(n)
	request.Calls = calls
	request.Sequence = false
	request.Seed = o.Env.Stream(o.Case, oddStream+n)
	request.Draws = max(leastBudget*budgetedN, 2*o.Run.Reply.Draws.Total)
	return o.Run.Again(ctx, request)
}

// confirm reports whether a flaw is sure, and is neither chance nor the size of n.
func (o OddCall) confirm(ctx context.Context, first call.Reply) (bool, error) {
	odd, err := o.ask(ctx, confirmN, confirmCalls)
	failsAgain := first.Failure != nil && odd.Failure != nil
	if err != nil || !failsAgain && len(o.flaws(odd, confirmN)) < confirmCalls {
		return false, err
	}
	even, err := o.ask(ctx, confirmN+1, confirmCalls)
	if err != nil || even.Failure != nil {
		return false, err
	}
	ignoresN := first.Failure == nil && first.First(o.Results[0]).Len == even.First(o.Results[0]).Len
	return ignoresN || o.flaws(even, confirmN+1) == nil, nil
}

// endsBlank is the one flaw that a right answer can show, by chance.
const endsBlank = "its last value is left blank"

// flaws says what is wrong with each call that has something wrong.
func (o OddCall) flaws(reply call.Reply, n int) (all []string) {
	if reply.Failure != nil {
		return []string{fmt.Sprintf("it fails (%.200s)", reply.Failure.Message)}
	}
	for i := range reply.Results[o.Results[0]] {
		for _, name := range o.Results {
			if flaw := flawOf(reply.Results[name][i], n+o.Extra); flaw != "" {
				all = append(all, flaw)
				break
			}
		}
	}
	return all
}

func flawOf(v call.Value, length int) string {
	rows := RowsOf(nil, v)
	switch {
	case v.Len != length:
		return fmt.Sprintf("its result has length %d", v.Len)
	case slices.ContainsFunc(v.Data, stat.NotFinite):
		return "a value is not a finite number"
	case len(rows) == length && !slices.ContainsFunc(rows[length-1], func(x float64) bool { return x != 0 }):
		return endsBlank
	}
	return ""
}

// RowsOf appends the rows of a matrix, or the numbers of a vector as rows of one.
func RowsOf(rows [][]float64, v call.Value) [][]float64 {
	if v.Rows != nil {
		return v.AppendMatrix(slices.Grow(rows, len(v.Rows)))
	}
	rows = slices.Grow(rows, len(v.Data))
	for i := range v.Data {
		rows = append(rows, v.Data[i:i+1:i+1])
	}
	return rows
}

// repeats reports whether a result starts as the run did, and that is beyond chance. Independent
// rows are as likely to come in one order as in any other, whatever their law.
func (o OddCall) repeats(v call.Value) bool {
	const beyondChance = 45 // in the logarithm of the number of orders
	rows := RowsOf(nil, v)
	rows = rows[:min(len(rows), len(o.Main), OddN)]
	if !slices.EqualFunc(rows, o.Main[:len(rows)], slices.Equal) {
		return false
	}
	slices.SortFunc(rows, slices.Compare)
	orders := 0.0
	alike := 0
	for i, row := range rows {
		if i == 0 || !slices.Equal(row, rows[i-1]) {
			alike = 0
		}
		alike++
		orders += math.Log(float64(i+1) / float64(alike))
	}
	return orders > beyondChance
}
