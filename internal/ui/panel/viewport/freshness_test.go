package viewport

import (
	"testing"
	"time"

	"mote/internal/timeline"
)

// sighting is one update of the viewport.
type sighting struct {
	ms     int
	status timeline.Status
	serial uint64
	older  bool // the picture is not of the player's newest frame
	mark   mark
	dimmed bool
}

func expectMarks(t *testing.T, f Freshness, playing bool, sightings ...sighting) {
	t.Helper()
	for _, s := range sightings {
		f.Observe(s.status)
		f.judge(time.UnixMilli(int64(s.ms)), s.status, s.serial, !s.older, playing)
		if f.mark != s.mark || f.dimmed != s.dimmed {
			t.Errorf("at %d ms the mark is %d, and dimmed: %v", s.ms, f.mark, f.dimmed)
		}
	}
}

var awaited = timeline.Status{Pending: true}

func TestOnlyAFrameThatIsSlowToComeIsMarked(t *testing.T) {
	expectMarks(t, Freshness{}, false,
		sighting{ms: 0, status: awaited, serial: 1},
		sighting{ms: 100, status: awaited, serial: 2}, // scrubbing stays a frame ahead of the cache
		sighting{ms: 200, status: awaited, serial: 3},
		sighting{ms: 400, status: awaited, serial: 3, mark: pending, dimmed: true},
		sighting{ms: 500, status: timeline.Status{Pending: true, Behind: true}, serial: 4, mark: pending, dimmed: true},
		sighting{ms: 510, serial: 5})
	expectMarks(t, Freshness{}, true,
		sighting{ms: 0, status: awaited},
		sighting{ms: 400, status: awaited},
		sighting{ms: 800, status: awaited, mark: pending, dimmed: true})
}

func TestAPictureFromBeforeAnEditIsAlwaysMarked(t *testing.T) {
	expectMarks(t, Freshness{edited: true}, false,
		sighting{ms: 0, status: awaited, serial: 1, mark: outdated},
		sighting{ms: 1000, status: awaited, serial: 1, mark: outdated, dimmed: true},
		sighting{ms: 2000, status: timeline.Status{Compiling: true, OnGPU: true}, serial: 2, mark: outdated},
		sighting{ms: 3000, serial: 2, older: true, mark: outdated},
		sighting{ms: 4000, serial: 3})
}
