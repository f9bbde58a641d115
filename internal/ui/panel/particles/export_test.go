package particles

// What the tests in package particles_test need of the private state.

const (
	HeadHeight  = headHeight
	BarHeight   = barHeight
	ColumnWidth = columnWidth
	IDWidth     = idWidth
)

func (t *Panel) Shown() *sortedSample { return t.feed.shown }
func (t *Panel) Top() float64         { return t.top }
func (t *Panel) ScrollTo(row float64) { t.top = row }

func (t *Panel) FallsBy(attribute string) bool {
	return t.feed.shown.by == sortKey{attribute: attribute, falling: true}
}
