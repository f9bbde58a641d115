package timeline

import "testing"

func TestALimitMovesTheCacheToDiskAndLosesNoFrame(t *testing.T) {
	const limit = 200_000
	p, e := newPlayerWith(t, Options{Folder: t.TempDir()}), fountain(t, "jet.rate=3000")
	p.SetEffect(e)
	before := p.filled(t)
	p.Limit(limit)
	for p.Status().Disk == 0 {
		<-p.changed
	}
	if after := p.Status(); before.Memory <= limit || after.Memory > limit || len(after.Cached) != len(before.Cached) {
		t.Errorf("from %d bytes in %d stretches to %d in %d", before.Memory, len(before.Cached), after.Memory, len(after.Cached))
	}
	p.Seek(70)
	if got := p.settled(t); !alike(got.Records, straightRun(t, e, 70), 0.001) {
		t.Error("a frame has other particles")
	}
}
