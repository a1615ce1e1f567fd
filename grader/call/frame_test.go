package call

import (
	"encoding/binary"
	"math"
	"testing"

	"mcgrade/grader/draw"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func frameOf(numbers ...float64) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return data
}

func TestAValueKeepsItsLengthThoughItIsCut(t *testing.T) {
	f := NewFrame(frameOf(2.5, 5, 1, 2, 3, 4, 2, 2, 1, 7, 8, 9))
	assert.Equal(t, NumberOf(2.5), f.Value(Number, 3))
	assert.Equal(t, Value{Data: []float64{1, 2, 3}, Len: 5}, f.Value(Vector, 3))
	matrix := f.Value(Matrix, 3)
	assert.Equal(t, [][]float64{{7, 8}, {9}}, matrix.Matrix())
	assert.Equal(t, 4, matrix.Len)
	assert.False(t, f.Broken())
	assert.Zero(t, f.Left())
}

func TestAValueMayGrowWithoutChangingTheNext(t *testing.T) {
	f := NewFrame(frameOf(1, 1, 1, 7, 1, 1, 1, 8, 0, 0))
	first := f.Value(Matrix, 3)
	second := f.Value(Matrix, 3)
	first.Data = append(first.Data, 0, 0, 0, 0)
	first.Rows = append(first.Rows, 4)
	assert.Equal(t, [][]float64{{7}, {0, 0, 0, 0}}, first.Matrix())
	assert.Equal(t, [][]float64{{8}}, second.Matrix())
	assert.Equal(t, Value{Data: []float64{}, Rows: []int{}}, f.Value(Matrix, 3), "a matrix of no rows is no vector")
}

func TestALyingFrameIsBroken(t *testing.T) {
	for lie, numbers := range map[string][]float64{
		"nothing":              {},
		"a negative length":    {-1},
		"no length":            {math.NaN()},
		"more rows than there": {1, 2, 0, 0},
		"a row past the size":  {1, 1, 4, 1, 2, 3, 4},
		"too few numbers":      {1, 1, 2, 1},
	} {
		f := NewFrame(frameOf(numbers...))
		f.Value(Matrix, 3)
		assert.True(t, f.Broken(), lie)
	}
}

func TestAWildCountIsTheSameOnEveryMachine(t *testing.T) {
	assert.Equal(t, []int{-1, 1 << 53, -1 << 53, 2}, []int{Count(math.NaN()), Count(math.Inf(1)), Count(-1e300), Count(2.9)})
}

func FuzzFrame(f *testing.F) {
	f.Add(frameOf(4, 2, 2, 1, 7, 8, 9, 3, 2, 2), uint8(Matrix), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, kind, size uint8) {
		frame := NewFrame(data)
		v := frame.Value(Type(kind)%Function, int(size)+1)
		require.Less(t, frame.Draw().Kind, draw.Kinds)
		if !frame.Broken() {
			require.LessOrEqual(t, len(v.Data), int(size)+1)
			require.LessOrEqual(t, len(v.Matrix()), v.Len)
		}
	})
}
