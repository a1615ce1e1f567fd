// Package spell finds what a mistyped name was meant to be.
package spell

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a slip for, or "".
func Nearest(word string, candidates []string) string {
	best := ""
	least := min(len(word)/4, 1) + 2
	if len(word) < 3 {
		least = 1
	}
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > 8 {
			continue
		}
		if d := levenshtein.ComputeDistance(fold(word), fold(candidate)); d < least {
			best = candidate
			least = d
		}
	}
	return best
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// Advice says what to write in place of word: the nearest candidate, or else all of them.
func Advice(word string, candidates []string) string {
	if near := Nearest(word, candidates); near != "" {
		return `did you mean "` + near + `"?`
	}
	return "use one of: " + strings.Join(candidates, ", ")
}
