package effect

import (
	"math"
	"strings"
)

// Nearest returns the candidate that name is most likely a misspelling of, ignoring case. It reports false when
// none is near. A name that lacks its prefix, as "gravity" does for "force.gravity", is near.
func Nearest(name string, candidates []string) (string, bool) {
	const longest = 200 // beyond any real name; the distance is quadratic
	if name == "" || len(name) > longest {
		return "", false
	}
	best, bestScore := "", math.MaxInt
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		// A match on the last part alone ranks just below an equally near match on the whole.
		for penalty, spelling := range []string{lower, lower[strings.LastIndexByte(lower, '.')+1:]} {
			if count, near := misspelling(strings.ToLower(name), spelling); near && 2*count+penalty < bestScore {
				best, bestScore = candidate, 2*count+penalty
			}
		}
	}
	return best, best != ""
}

// misspelling returns the distance between two names, and reports whether it is small for their length.
// A shared prefix such as "force." does not count towards that length, or all short names with it would be near.
func misspelling(typed, meant string) (int, bool) {
	shared := 0
	for i := 0; i < min(len(typed)-1, len(meant)) && typed[i] == meant[i]; i++ {
		if typed[i] == '.' || typed[i] == '_' {
			shared = i + 1
		}
	}
	a, b := []rune(typed[shared:]), []rune(meant[shared:])
	allowed := min(max(1, (len(a)+1)/3), 4)
	if len(b) > len(a)+allowed || len(a) > len(b)+allowed {
		return 0, false
	}
	distance := editDistance(a, b)
	return distance, distance <= allowed && distance < len(a)
}

// editDistance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func editDistance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := last[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
