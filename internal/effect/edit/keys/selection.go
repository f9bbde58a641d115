package keys

import (
	"maps"
	"slices"
)

// Ref names a key by its track and its frame.
type Ref struct {
	Track ID
	Frame int
}

// Selection is a set of keys.
type Selection map[Ref]bool

// Select returns a selection of some keys.
func Select(refs ...Ref) Selection { return Selection{}.With(refs...) }

// With returns the selection with more keys.
func (s Selection) With(refs ...Ref) Selection {
	more := Selection{}
	maps.Copy(more, s)
	for _, ref := range refs {
		more[ref] = true
	}
	return more
}

// Holds reports whether all of some keys are selected.
func (s Selection) Holds(refs ...Ref) bool {
	return !slices.ContainsFunc(refs, func(ref Ref) bool { return !s[ref] })
}

// Without returns the selection less some keys.
func (s Selection) Without(refs ...Ref) Selection {
	less := maps.Clone(s)
	for _, ref := range refs {
		delete(less, ref)
	}
	return less
}

// Frames returns the frames of a track's selected keys.
func (s Selection) Frames(t Track) (frames []int) {
	for _, key := range t.Keys {
		if frame := t.Frame(key); s[Ref{t.ID, frame}] {
			frames = append(frames, frame)
		}
	}
	return frames
}

// Moved returns the selection after its keys have moved by some frames.
func (s Selection) Moved(by int) Selection {
	moved := Selection{}
	for ref := range s {
		moved[Ref{ref.Track, ref.Frame + by}] = true
	}
	return moved
}

// Limit shortens a move, so that no key goes before frame 0 or past the last frame. A key that is out there goes no further.
func (s Selection) Limit(by, last int) int {
	for ref := range s {
		by = min(max(by, min(-ref.Frame, 0)), max(last-ref.Frame, 0))
	}
	return by
}
