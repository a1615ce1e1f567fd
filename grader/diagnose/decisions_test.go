package diagnose

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/draw"
)

func TestDecisionsGiveBackMHoweverRareOrReflected(t *testing.T) {
	density := func(x float64) float64 { return 2 * x }
	for seed := range uint64(100) {
		for _, m := range []float64{2, 250} {
			s, d := draw.NewStream(seed), &Decisions{}
			for range draw.LogSize / 2 {
				x, u := s.Uniform(), s.Uniform()
				kept := u <= density(x)/m
				if seed%2 == 0 {
					u = 1 - u
				}
				d.X, d.U, d.Kept = append(d.X, x), append(d.U, u), append(d.Kept, kept)
			}
			d.orient()
			span, ok := d.constant(density)
			require.True(t, ok, "seed %d, M = %v", seed, m)
			assert.True(t, span.Lo <= m && m <= span.Hi, span)
		}
	}
}
