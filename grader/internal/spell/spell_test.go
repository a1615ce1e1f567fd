package spell

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyALikelySlipIsCorrected(t *testing.T) {
	names := []string{"beta", "gamma", "half_normal", "t"}
	for typed, want := range map[string]string{
		"betta": "beta", "GAMMA": "gamma", "HalfNormal": "half_normal", "gama": "gamma",
		"poisson": "", "f": "", "bxx": "",
	} {
		assert.Equal(t, want, Nearest(typed, names), typed)
	}
	assert.Equal(t, `did you mean "beta"?`, Advice("betta", names))
	assert.Equal(t, "use one of: beta, gamma, half_normal, t", Advice("poisson", names))
}
