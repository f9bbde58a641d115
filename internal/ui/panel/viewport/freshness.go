package viewport

import (
	"time"

	"mote/internal/timeline"
)

// mark says in what way the picture does not yet show the document at the playhead.
type mark int

const (
	current  mark = iota
	pending       // it is of another frame
	outdated      // it is of the effect before an edit
)

const (
	// A frame that comes within this time, as cached ones do, is never marked as pending.
	seekPatience = 150 * time.Millisecond
	// Playback that is only slow is not marked at every frame.
	playPatience = 700 * time.Millisecond
	// The mark of an edit stays this long, so that it holds still while a value is dragged.
	editLinger = 300 * time.Millisecond
)

// Freshness follows whether the picture is the one asked for.
type Freshness struct {
	mark   mark
	dimmed bool // the wait is long enough to grey the picture

	edited, delivered bool      // the picture is from before an edit; the player has one from after it
	editedUntil       time.Time // the mark lingers
	taken             bool      // the viewport has taken a frame from after the edit
	takenSerial       uint64    // of the first such frame
	waitingSince      time.Time // zero while no frame is awaited
	serial            uint64    // of the player's newest frame
}

// Edit notes that the player has been given another effect.
func (f *Freshness) Edit() { f.edited, f.delivered, f.taken = true, false, false }

// Observe must see every status that is acted on: in playback, the player is up to date only between two of them.
func (f *Freshness) Observe(status timeline.Status) {
	if !status.Pending {
		// While the GPU compiles, its last programs play.
		f.waitingSince, f.delivered = time.Time{}, !status.Compiling || !status.OnGPU
	}
}

// showsEdit reports whether the picture on show is of a frame from after the last edit. In slow playback it is never of the
// newest frame, so the first that is taken after the edit counts. fresh says that the frame has just been taken from the player.
func (f *Freshness) showsEdit(fresh bool, frame, shown uint64) bool {
	if f.delivered && fresh && !f.taken {
		f.taken, f.takenSerial = true, frame
	}
	return f.taken && shown >= f.takenSerial
}

func (f *Freshness) patience(playing bool) time.Duration {
	if playing && !f.edited {
		return playPatience
	}
	return seekPatience
}

// judge sets the mark, given the player's newest frame and whether the picture has caught up with the player.
// It returns when to judge again, or zero if the mark can change only when the player's status does.
func (f *Freshness) judge(now time.Time, status timeline.Status, serial uint64, newest, playing bool) (again time.Time) {
	if serial != f.serial && !status.Behind {
		f.waitingSince = time.Time{}
	}
	f.serial = serial
	if status.Pending && f.waitingSince.IsZero() {
		f.waitingSince = now
	}
	f.edited = f.edited && (!f.delivered || !newest)
	if f.edited {
		f.editedUntil = now.Add(editLinger)
	}
	due := f.waitingSince.Add(f.patience(playing))
	f.dimmed = status.Pending && (status.Behind || !now.Before(due))
	if status.Pending && !f.dimmed {
		again = due
	}
	switch {
	case f.edited:
		f.mark = outdated
	case now.Before(f.editedUntil):
		f.mark = outdated
		if again.IsZero() || f.editedUntil.Before(again) {
			again = f.editedUntil
		}
	case f.dimmed:
		f.mark = pending
	default:
		f.mark = current
	}
	return again
}

// AwaitFrame asks for a redraw, so that a slow frame is marked as pending. The player wakes nobody until it has the frame.
func (pic *Picture) AwaitFrame(now time.Time) {
	if f := &pic.Freshness; pic.model.Status.Pending && f.waitingSince.IsZero() {
		f.waitingSince = now
		pic.ui.RedrawBy(now.Add(f.patience(pic.host.Running())))
	}
}

// Marked reports whether the picture does not yet show the document at the playhead.
func (pic *Picture) Marked() bool { return pic.Freshness.mark != current }

// IsOutdated reports whether the picture is from before an edit.
func (pic *Picture) IsOutdated() bool { return pic.Freshness.mark == outdated }
