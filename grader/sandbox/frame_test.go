package sandbox

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/draw"
)

func wholeFrame() (frame []byte) {
	for _, section := range [sections][]float64{
		{2, 0, 3, 1.5, 0, 0, 0, 6}, {0, 0, 0, 3, 3, 2, 2, 3}, {0, 0, 0, 0, 0}, {0.25, 0.5}, {1, 0}, {0.25, 0.75}, {},
	} {
		var data []byte
		for _, x := range section {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
		frame = appendSection(frame, data)
	}
	return frame
}

func TestOnlyAWholeFrameIsAResult(t *testing.T) {
	frame := wholeFrame()
	out, err := parseFrame(frame, 2)
	require.NoError(t, err)
	assert.Equal(t, []float64{0.25, 0.75}, out.Samples)
	assert.Equal(t, 3, out.Trials)
	assert.Equal(t, draw.Tally{Call: draw.Call{Kind: draw.Beta, A: 2, B: 2}, Count: 3}, out.Draws.Tallies[1])
	for length := range frame {
		_, err := parseFrame(frame[:length], 2)
		assert.ErrorIs(t, err, errFrame)
	}
	_, err = parseFrame(append(frame, 0), 2)
	assert.ErrorIs(t, err, errFrame)
}

// FuzzParseFrame holds that whatever is accepted is safe for the checks to index.
func FuzzParseFrame(f *testing.F) {
	f.Add(wholeFrame(), uint8(2))
	f.Fuzz(func(t *testing.T, frame []byte, n uint8) {
		out, err := parseFrame(frame, int(n))
		if err != nil {
			return
		}
		require.Len(t, out.Samples, min(out.Length, int(n)))
		require.NotEmpty(t, out.Draws.Tallies)
		require.Len(t, out.Draws.Sources, len(out.Draws.Values))
		for _, tally := range out.Draws.Sources {
			require.Less(t, out.Draws.Tallies[tally].Kind, draw.Kinds)
		}
	})
}
