package effect

import "strings"

// Nearest returns the candidate that name is most likely a slip for, ignoring case. It reports false when
// none is near. A name that lacks its family, as "gravity" does for "force.gravity", is near.
func Nearest(name string, candidates []string) (string, bool) {
	const longest = 200 // beyond any real name; the distance is quadratic
	typed := []rune(strings.ToLower(name))
	if len(typed) == 0 || len(typed) > longest {
		return "", false
	}
	allowed := min(max(1, (len(typed)+1)/3), 4)
	best, bestScore := "", 2*allowed+2
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		// A match on the last part alone ranks just below an equally near match on the whole.
		for penalty, spelling := range []string{lower, lower[strings.LastIndexByte(lower, '.')+1:]} {
			runes := []rune(spelling)
			if len(runes) > len(typed)+allowed || len(typed) > len(runes)+allowed {
				continue
			}
			distance := editDistance(typed, runes)
			if score := 2*distance + penalty; score < bestScore && distance < len(typed) {
				best, bestScore = candidate, score
			}
		}
	}
	return best, best != ""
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
