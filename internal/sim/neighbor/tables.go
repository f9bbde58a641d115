package neighbor

// tables are what the vector routines look up.
type tables struct {
	// The numbers of the package comment, in every lane.
	tiny, offsetScale, rootGuess, half, threeHalves, one, weightScale [vectorLanes]float32
	// setLanes lists, for each mask of eight lanes, those that are set.
	setLanes [1 << vectorLanes][vectorLanes]uint8
}

var vectorTables = func() tables {
	splat := func(x float32) [vectorLanes]float32 { return [...]float32{x, x, x, x, x, x, x, x} }
	t := tables{
		tiny: splat(Tiny), offsetScale: splat(OffsetScale), rootGuess: splat(floatOf(RootGuess)),
		half: splat(0.5), threeHalves: splat(1.5), one: splat(1), weightScale: splat(WeightScale),
	}
	for mask := range t.setLanes {
		listed := 0
		for lane := range uint8(vectorLanes) {
			if mask>>lane&1 != 0 {
				t.setLanes[mask][listed] = lane
				listed++
			}
		}
	}
	return t
}()
