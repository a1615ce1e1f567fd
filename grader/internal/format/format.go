// Package format writes numbers into sentences.
package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number writes x to the precision at which people compare numbers.
func Number(x float64) string {
	if math.Abs(x) >= 1e4 && math.Abs(x) < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 5, 64)
}

// Percent writes a share as a percentage.
func Percent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }

// Span writes an interval to three figures, or as many more as tell its ends apart.
func Span(lo, hi float64) string {
	const most = 9
	for digits := 3; ; digits++ {
		from := fmt.Sprintf("%.*g", digits, lo)
		to := fmt.Sprintf("%.*g", digits, hi)
		if from != to || digits == most {
			return strings.ReplaceAll("("+from+", "+to+")", "+Inf", "Inf")
		}
	}
}
