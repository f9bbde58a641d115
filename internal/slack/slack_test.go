package slack

import "testing"

const least, burst = 10, 100_000

// buffer grows to just what it needs.
type buffer struct {
	watch         Watch
	room, shrinks int
}

func (b *buffer) use(need, times int) {
	for range times {
		if enough, shrink := b.watch.Note(need, b.room, least); shrink {
			b.room = enough
			b.shrinks++
		}
		b.room = max(b.room, need)
	}
}

func TestABufferShrinksToThePeakOfItsLull(t *testing.T) {
	var b buffer
	b.use(burst, 1)
	b.use(700, 1)
	b.use(0, LeastWait-2)
	if b.room != burst {
		t.Fatalf("it shrank early, to %d", b.room)
	}
	for _, want := range []int{700, least, least} {
		b.use(0, 1)
		if b.room != want {
			t.Fatalf("the room is %d, want %d", b.room, want)
		}
		b.use(0, LeastWait-1)
	}
}

func TestABufferThatIsOverAQuarterFullStays(t *testing.T) {
	var b buffer
	b.use(burst, 1)
	b.use(burst/4+1, 3*rare)
	if b.shrinks != 0 {
		t.Errorf("it shrank to %d", b.room)
	}
}

func TestRepeatedBurstsKeepTheirRoomUntilTheyEnd(t *testing.T) {
	for _, lull := range []int{LeastWait - 1, LeastWait, 2 * LeastWait, 1000, rare} {
		var b buffer
		for range 20 {
			b.use(burst, 3)
			b.use(0, lull)
		}
		if b.shrinks > 1 {
			t.Errorf("with lulls of %d it shrank %d times", lull, b.shrinks)
		}
		b.use(0, 2*rare)
		if b.room != least {
			t.Errorf("after lulls of %d it kept %d", lull, b.room)
		}
	}
}

func TestRareBurstsAreEachGivenBackSoon(t *testing.T) {
	var b buffer
	for i := range 3 {
		b.use(burst, 1)
		b.use(0, LeastWait)
		if b.room != least {
			t.Fatalf("after burst %d it kept %d", i, b.room)
		}
		b.use(0, rare)
	}
}
