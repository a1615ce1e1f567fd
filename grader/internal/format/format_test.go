package format

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbersReadAsPeopleWriteThem(t *testing.T) {
	assert.Equal(t, "1.7778", Number(16.0/9))
	assert.Equal(t, "3233081", Number(3233081.4))
	assert.Equal(t, "1e-07", Number(1e-7))
	assert.Equal(t, "33.33%", Percent(1.0/3))
}

func TestASpanHasTheDigitsThatTellItsEndsApart(t *testing.T) {
	assert.Equal(t, "(0, 0.305)", Span(0, 0.30512))
	assert.Equal(t, "(1.0001, 1.0002)", Span(1.0001, 1.0002))
	assert.Equal(t, "(-Inf, Inf)", Span(math.Inf(-1), math.Inf(1)))
	assert.Equal(t, "(2, 2)", Span(2, 2))
}
