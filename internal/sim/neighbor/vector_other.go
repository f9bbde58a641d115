//go:build !amd64

package neighbor

var useVector = false

func withinVector(_ *ball, _, _, _ *float32, _ *span, _ int, _ *hits) int { return 0 }
func tallyVector(*hits, *member, *question, *tally)                       {}
func sumVector(*hits, float32, *sums)                                     {}
