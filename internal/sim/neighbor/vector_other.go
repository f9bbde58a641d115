//go:build !amd64 && !wasip1

package neighbor

// Other processors run the plain loops, so none of the rest is ever called.
var useVector = false

func withinVector(_ *ball, _, _, _ *float32, _ *span, _ int, _ *hits, _ *tables) int { return 0 }
func tallyVector(*hits, *member, *question, *tally)                                  {}
func sumVector(*hits, float32, *sums, *tables)                                       {}
