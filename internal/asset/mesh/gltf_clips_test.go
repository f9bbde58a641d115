package mesh

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/rig"
	"mote/internal/asset/vfs"
)

// movingGLTF has a triangle on a node under a raised parent, and one clip with keys at 1 and 3 s.
func movingGLTF(path, interpolation string, values floats) string {
	return triangleGLTF(`"nodes":[{"name":"part","mesh":0}, {"name":"base","translation":[0,0,5],"children":[0]}],
"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"`+path+`"}}],
	"samplers":[{"input":2,"output":3,"interpolation":"`+interpolation+`"}]}]`, "", floats{"SCALAR", []float32{1, 3}}, values)
}

func TestClipsRunBetweenTheirKeysAsGLTFSays(t *testing.T) {
	moves := floats{"VEC3", []float32{0, 0, 0, 4, 0, 0}}
	curve := floats{"VEC3", []float32{9, 9, 9, 0, 0, 0, 0, 2, 0, 0, 0, 4, 4, 0, 0, 9, 9, 9}}
	quarter := floats{"VEC4", []float32{0, 0, 0, 1, 0, 0, -math.Sqrt2 / 2, -math.Sqrt2 / 2}} // the long way, unless it is negated
	for name, c := range map[string]struct {
		text    string
		seconds float64
		want    mgl64.Vec3
	}{
		"before the first key": {movingGLTF("translation", "LINEAR", moves), 0.5, mgl64.Vec3{1, 0, 5}},
		"linear":               {movingGLTF("translation", "LINEAR", moves), 1.5, mgl64.Vec3{2, 0, 5}},
		"step":                 {movingGLTF("translation", "STEP", moves), 2.999, mgl64.Vec3{1, 0, 5}},
		"at a step":            {movingGLTF("translation", "STEP", moves), 3, mgl64.Vec3{5, 0, 5}},
		"cubic":                {movingGLTF("translation", "CUBICSPLINE", curve), 2, mgl64.Vec3{3, 0.5, 4}},
		"scale":                {movingGLTF("scale", "LINEAR", moves), 2, mgl64.Vec3{2, 0, 5}},
		"turn":                 {movingGLTF("rotation", "LINEAR", quarter), 1 + 2.0/3, mgl64.Vec3{math.Sqrt(3) / 2, 0.5, 5}},
	} {
		m, _ := load(t, "a.gltf", c.text)
		clip, err := m.Rig.Clip("clip 1")
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Rig.Position(m.Rig.Pose(clip, c.seconds), 1); got.Sub(c.want).Len() > 1e-6 {
			t.Errorf("%s: the vertex is at %v, want %v", name, got, c.want)
		}
		checkTrack(t, m.Rig, clip)
	}
}

// checkTrack holds a track's blended rows to the exact pose.
func checkTrack(t *testing.T, r *rig.Rig, clip *rig.Clip) {
	t.Helper()
	track, err := r.Track(clip)
	if err != nil {
		t.Fatal(err)
	}
	for row, start := range track.Times[:len(track.Times)-1] {
		if start == track.Times[row+1] {
			continue
		}
		for _, share := range []float64{0, 0.37, 0.99} {
			exact := r.Pose(clip, float64(start)+share*float64(track.Times[row+1]-start))
			blended := rig.Pose{Joints: make([]mgl64.Mat4, track.Joints), Weights: exact.Weights}
			for word := range track.Joints * rig.JointWords {
				from, to := float64(track.Poses.Words[row*track.Width+word]), float64(track.Poses.Words[(row+1)*track.Width+word])
				blended.Joints[word/rig.JointWords].Set(word%3, word%rig.JointWords/3, from+(to-from)*share)
			}
			for vertex := 0; vertex < len(r.Vertices); vertex += 1 + len(r.Vertices)/100 {
				if miss := r.Position(blended, vertex).Sub(r.Position(exact, vertex)).Len(); miss > 1e-4 {
					t.Fatalf("vertex %d is %v m out after %v s", vertex, miss, start)
				}
			}
		}
	}
}

func TestARigAtRestIsItsMesh(t *testing.T) {
	skinned, _ := load(t, "a.gltf", riggedGLTF())
	for _, m := range []*Mesh{skinned, BuiltIn("figure")} {
		for i, position := range m.Rig.Positions(m.Rig.Pose(nil, 0)) {
			if widen(position).Sub(widen(m.Positions[i])).Len() > 1e-6 {
				t.Fatalf("vertex %d rests at %v, and the mesh has it at %v", i, position, m.Positions[i])
			}
		}
	}
}

func TestTheFigureWalksOnTheGround(t *testing.T) {
	r := BuiltIn("figure").Rig
	checkTrack(t, r, r.Clips[0])
	for _, seconds := range []float64{0, 0.2, 0.45, 0.8} {
		lowest := float32(1)
		for _, position := range r.Positions(r.Pose(r.Clips[0], seconds)) {
			lowest = min(lowest, position[1])
		}
		if lowest < -0.005 || lowest > 0.005 {
			t.Errorf("at %v s its lowest point is at %v", seconds, lowest)
		}
	}
}

func TestABrokenClipSpoilsOnlyItself(t *testing.T) {
	good := movingGLTF("translation", "LINEAR", floats{"VEC3", make([]float32, 6)})
	for want, edit := range map[string][2]string{
		"sampler 7 does not exist": {`"sampler":0`, `"sampler":7`},
		"node 9 does not exist":    {`"node":0`, `"node":9`},
		`"WOBBLY" is unknown`:      {"LINEAR", "WOBBLY"},
		"need 18 numbers":          {"LINEAR", "CUBICSPLINE"},
		"not VEC4":                 {`"path":"translation"`, `"path":"rotation"`},
		"given as a matrix":        {`"mesh":0}`, `"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}`},
		"cannot be played":         {`"input":2`, `"input":"x"`},
	} {
		m, _ := load(t, "a.gltf", strings.Replace(good, edit[0], edit[1], 1))
		if _, err := m.Rig.Clip("clip 1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// The character was exported by Blender 3.4. It has 11 bones with automatic weights, a shape key, and a turned and scaled
// armature. Beside it are the places that Blender itself gives its vertices and one bone at three frames.
func TestACharacterPosesAsInBlender(t *testing.T) {
	m, _, err := Load(vfs.At("testdata/character.glb"))
	if err != nil {
		t.Fatal(err)
	}
	var poses []struct {
		Time     float64
		Vertices []mgl64.Vec3
		Forearm  mgl64.Vec3
	}
	text, err := os.ReadFile("testdata/character.json")
	if err != nil || json.Unmarshal(text, &poses) != nil || len(poses) != 3 {
		t.Fatal("cannot read Blender's poses", err)
	}
	clip, clipFault := m.Rig.Clip("dance")
	forearm, boneFault := m.Rig.Bone("forearm.L")
	if err := errors.Join(clipFault, boneFault); err != nil {
		t.Fatal(err)
	}
	for _, want := range poses {
		pose := m.Rig.Pose(clip, want.Time)
		worst, got := pose.Bones[forearm].Col(3).Vec3().Sub(want.Forearm).Len(), m.Rig.Positions(pose)
		for _, vertex := range want.Vertices {
			nearest := math.Inf(1) // the exporter orders the vertices anew
			for _, position := range got {
				nearest = min(nearest, widen(position).Sub(vertex).Len())
			}
			worst = max(worst, nearest)
		}
		t.Logf("at %.3f s the worst vertex is %.1e m from Blender's", want.Time, worst)
		if worst > 2e-5 {
			t.Fail()
		}
	}
	checkTrack(t, m.Rig, clip)
}
