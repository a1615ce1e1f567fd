package golang

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/call"
)

func TestEachOfManyCallsHasItsOwnArgumentsAndResult(t *testing.T) {
	const code = `-- a.go --
func F(n int, rows [][]float64) [][]float64 {
	rows[0] = append(rows[0], make([]float64, n)...)
	rows[1][0]++
	return rows
}`
	program := build(t, code, call.Signature{
		Name: "F",
		In:   []call.Field{{Name: "n", Type: call.Whole}, {Name: "rows", Type: call.Matrix}},
		Out:  []call.Field{{Name: "rows", Type: call.Matrix}},
	})
	// Some results are gathered, and some are larger than all that is gathered at once.
	sizes := []int{0, 1, 3000, 3000, 9000, 2, 20_000, 0}
	var each []call.Value
	for _, n := range sizes {
		each = append(each, call.NumberOf(float64(n)))
	}
	shared := []call.Value{call.MatrixOf([][]float64{{1}, {2, 3}, {}})}
	request := call.Request{Calls: len(sizes), Args: [][]call.Value{each, shared}, Size: 30_000}
	reply, err := program.Answers["F"].Func.Call(t.Context(), request)
	require.NoError(t, err)
	require.Nil(t, reply.Failure)
	for i, n := range sizes {
		want := [][]float64{append([]float64{1}, make([]float64, n)...), {3, 3}, {}}
		assert.Equal(t, want, reply.Results["rows"][i].Matrix(), n)
	}
}
