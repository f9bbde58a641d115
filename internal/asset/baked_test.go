package asset

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/mesh/meshtest"
	"mote/internal/asset/rig"
	"mote/internal/asset/vfs"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/sweep"
)

func swayingColumn(t *testing.T) (*Mesh, *rig.Clip, *look.Model) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "column.gltf")
	if err := os.WriteFile(path, meshtest.Column(true), 0o600); err != nil {
		t.Fatal(err)
	}
	m, err := LoadMesh(vfs.At(path), path)
	if err != nil {
		t.Fatal(err)
	}
	sway, err := m.Mesh.Rig.Clip("sway")
	if err == nil {
		err = m.Models[ForDrawing].Prepare()
	}
	if err != nil {
		t.Fatal(err)
	}
	return m, sway, m.Models[ForDrawing].Model
}

func TestAPosedModelFollowsItsClipWithinItsBounds(t *testing.T) {
	m, sway, rest := swayingColumn(t)
	posed, err := m.Posed(sway, rest)
	if err != nil {
		t.Fatal(err)
	}
	for _, seconds := range []float32{0, 0.123, 0.25, 0.81, 1} {
		pose := m.Mesh.Rig.Pose(sway, float64(seconds))
		exact := m.Mesh.Rig.Positions(pose)
		for i, source := range posed.Sources {
			position, normal := posed.Poses.At(seconds, source)
			if position.Sub(exact[source]).Len() > 3e-3 {
				t.Fatalf("at %v s corner %d is at %v, want %v", seconds, i, position, exact[source])
			}
			if float64(position.Len()) > posed.Radius+1e-6 || float64(position.Sub(mgl32.Vec3{0, 1, 0}).Len()) > posed.Reach+1e-6 {
				t.Fatalf("at %v s corner %d is out of bounds, at %v", seconds, i, position)
			}
			var blend mgl32.Mat3
			for j, x := range m.Mesh.Rig.Blend(pose, int(source)).Mat3() {
				blend[j] = float32(x)
			}
			if want := blend.Inv().Transpose().Mul3x1(rest.Vertices[i].Normal).Normalize(); normal.Normalize().Sub(want).Len() > 0.01 {
				t.Fatalf("at %v s corner %d has the normal %v, want %v", seconds, i, normal.Normalize(), want)
			}
		}
	}
	if err := posed.Check(); err != nil || rest.Poses != nil {
		t.Errorf("the posed model is unsound, or the still one has changed: %v", err)
	}
	for name, damage := range map[string]func(*look.Model){
		"one pose":       func(m *look.Model) { m.Poses = &look.Poses{Count: 1, Words: m.Poses.Words} },
		"a short pose":   func(m *look.Model) { m.Poses = &look.Poses{Count: m.Poses.Count, Words: m.Poses.Words[4:]} },
		"a corner short": func(m *look.Model) { m.Sources = m.Sources[1:] },
		"a stray corner": func(m *look.Model) { m.Sources = append(slices.Clone(m.Sources[1:]), 36) },
	} {
		broken := *posed.Model
		damage(&broken)
		if broken.Check() == nil {
			t.Errorf("a model with %s is accepted", name)
		}
	}
}

func TestALongClipGetsFewerPosesAndThenIsRefused(t *testing.T) {
	for seconds, want := range map[float64]int{0: 2, 0.5: 31, 2: 64} {
		if got, err := poseCount(&rig.Clip{Duration: seconds}, 1<<20); got != want {
			t.Errorf("%v s get %d poses (%v), want %d", seconds, got, err, want)
		}
	}
	_, err := poseCount(&rig.Clip{Name: "epic", Duration: 7}, 1<<20)
	if err == nil || !strings.Contains(err.Error(), `"epic" would take 71 MiB`) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedColliderIsRefusedOrSafeToSearch(t *testing.T) {
	m, sway, _ := swayingColumn(t)
	collider, err := m.Collider(sway, Shaping{Stretch: [3]float32{1, 1, 1}})
	if err != nil {
		t.Fatal(err)
	}
	words := collider.Data().Words
	if _, err := sweep.ClipFromTable(collider.Data()); err != nil || !collider.Seamless {
		t.Fatalf("the sound one is refused, or has a seam: %v", err)
	}
	// A ball that is larger than the mesh visits every node.
	var args, results [][]float32
	for _, x := range [sweep.ClipArgs]float32{3, 1, 0, -3, 0, 0, 0, 0, 0, 9, 1e-3, -1e-5, float32(math.NaN()), 7, 0, 1} {
		args = append(args, []float32{x})
	}
	for range collider.Results() {
		results = append(results, []float32{0})
	}
	refused := 0
	for at := range math.Float32bits(words[2]) {
		sound := math.Float32bits(words[at])
		for _, wrong := range []uint32{0, sound - 1, sound + 3, math.Float32bits(words[1]) - 2, math.MaxUint32} {
			words[at] = math.Float32frombits(wrong)
			if damaged, err := sweep.ClipFromTable(&kernel.Table{Words: words}); err == nil {
				damaged.Call(args, results)
			} else {
				refused++
			}
		}
		words[at] = math.Float32frombits(sound)
	}
	if refused == 0 {
		t.Error("no damage is refused")
	}
}
