package neighbor

var useVector = false

func withinVector(_ *ball, _, _, _ *float32, _ *span, _ int, _ *uint32) int { return 0 }
