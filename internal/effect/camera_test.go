package effect

import (
	"strings"
	"testing"
)

func withCamera(camera string) []byte {
	return []byte("{\"format\": 1, \"nodes\": {},\n\"camera\": {" + camera + "}}")
}

func TestAKeyedCameraIsSavedAsItWasRead(t *testing.T) {
	doc, err := Parse("a.mote", withCamera(`"position": {"keys": [[2, [0, 0, 0]], [0, [4, 1, 4]]], "interpolation": "smooth"},
		"target": [0, 0, 0], "ortho": {"keys": [[0, 3, {"interpolation": "smooth", "out": 9}], [1, 6]]}`))
	if err != nil {
		t.Fatal(err)
	}
	if c := doc.Camera; c.Position != [3]float64{4, 1, 4} || c.Ortho != 3 || len(c.Keyed) != 2 {
		t.Errorf("read as %+v", c)
	}
	again, err := Parse("a.mote", doc.Marshal())
	if err != nil || !again.Equal(doc) {
		t.Fatalf("%v, from\n%s", err, doc.Marshal())
	}
	held := HoldCamera(CameraPosition, NumbersOf(0, 0, 0)).Apply(doc)
	if held.Equal(doc) || !held.SameParticles(doc) || len(doc.Camera.Keyed) != 2 {
		t.Error("removing keys must change the camera alone, and only in the new document")
	}
	if _, err := Parse("a.mote", held.Marshal()); err != nil {
		t.Errorf("a camera that is left at its target does not open: %v", err)
	}
}

func TestBadCameraKeysAreRefusedWithTheirLine(t *testing.T) {
	for camera, want := range map[string]string{
		"\"fov\": {\"keys\": [[0, 40],\n[1, 200]]}":            `a.mote:3: the camera's "fov" at 1 s must be a number from 0.1 to 179`,
		"\"target\": {\"keys\": [[0, [0, 0, 0]],\n\n[1, 5]]}":  `a.mote:4: the camera's "target" at 1 s must be a list of 3 numbers`,
		"\"position\": {\"keys\": [[0, [1, 1, 1]],\n[1]]}":     `a.mote:3: the camera's "position": key 2 should be`,
		`"position": {"keys": []}`:                             `a.mote:2: the camera's "position": expected a list of keys`,
		`"position": {"interpolation": "step"}`:                `needs "keys"`,
		`"fov": {"keys": [[0, 40]], "interpolation": "cubic"}`: `"linear", "smooth" or "step"`,
		`"fov": {"keys": [[0, 40]], "ease": 1}`:                `no setting "ease"`,
		`"fov": {"keys": [[0, 40]]}, "ortho": 2`:               `remove one of the two`,
	} {
		if _, err := Parse("a.mote", withCamera(camera)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", camera, err, want)
		}
	}
}
