package keys

import (
	"errors"
	"slices"

	"mote/internal/effect"
)

// OfCamera returns a track for each of the camera's settings, with keys or without.
func OfCamera(doc *effect.Document) (tracks []Track) {
	for _, setting := range doc.Camera.Settings() {
		tracks = append(tracks, Find(doc, ID{Camera: setting}))
	}
	return tracks
}

// storeInCamera holds the keys to the setting's range, or the saved file would not open.
func (t Track) storeInCamera(stored Track, frame int) effect.Edit {
	if len(t.Keys) == 0 {
		return effect.Together("Remove keys", effect.HoldCamera(t.ID.Camera, stored.ValueOn(frame)))
	}
	low, high := t.ID.Camera.Range()
	t.Keys = slices.Clone(t.Keys)
	for i := range t.Keys {
		numbers := slices.Clone(t.Keys[i].Value)
		for c, n := range numbers {
			numbers[c] = min(max(n, low), high)
		}
		t.Keys[i].Value = numbers
	}
	keys := effect.CameraKeys{Keys: t.Value()}
	if t.Interpolation != effect.Interpolations[0] {
		keys.Interpolation = t.Interpolation
	}
	return effect.SetCameraKeys(t.ID.Camera, keys)
}

// KeyView returns the edit that gives a keyed camera a view on a frame. The views at its other keys stay as they are:
// a setting that had no keys, and now changes, gets its old value on each of those frames.
func KeyView(doc *effect.Document, view *effect.Camera, frame int) (effect.Edit, error) {
	if (view.Ortho > 0) != (doc.Camera.Ortho > 0) {
		return effect.Edit{}, errors.New("keys cannot take the camera between perspective and orthographic")
	}
	tracks := OfCamera(doc)
	var edits []effect.Edit
	for _, track := range tracks {
		old, value := doc.Camera.Get(track.ID.Camera), view.Get(track.ID.Camera)
		if len(track.Keys) == 0 && old.Equal(value) {
			continue
		}
		if len(track.Keys) == 0 {
			track = track.alongside(tracks, old)
		}
		edits = append(edits, track.With(frame, value).Store(doc, frame))
	}
	return effect.Together("Key the camera", edits...), nil
}

// alongside gives a track one value wherever some others have keys, and their interpolation.
func (t Track) alongside(others []Track, value effect.Value) Track {
	for _, other := range slices.Backward(others) {
		for _, key := range other.Keys {
			t = t.With(other.Frame(key), value)
			t.Interpolation = other.Interpolation
		}
	}
	return t
}
