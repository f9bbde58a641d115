package nodes_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/mesh"
	"mote/internal/compile/hash"
)

// flagModel writes a strip of 2·cells triangles, from 0 to 1 along X and 0 to 0.1 along Y, with a chain of bones along it.
// In a second, the clip "swing" turns the first bone by some degrees about Z, and "swell" morphs the strip 3 m along Z.
func flagModel(t testing.TB, cells, bones int, degrees float64) string {
	t.Helper()
	var positions, joints, weights, shifts []float32
	for cell := range cells {
		for _, corner := range [][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
			positions = append(positions, float32(cell+corner[0])/float32(cells), 0.1*float32(corner[1]), 0)
			for i := range 4 {
				joints, weights = append(joints, float32((cell*bones/cells+i)%bones)), append(weights, 0.25)
			}
			shifts = append(shifts, 0, 0, 3)
		}
	}
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	var data []byte
	var accessors, nodes, skin []string
	for i, values := range [][]float32{positions, joints, weights, shifts, {0, 1}, {0, 0, 0, 1, 0, 0, float32(sin), float32(cos)}} {
		width := []int{3, 4, 4, 3, 1, 4}[i]
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"count":%d,"type":%q}`,
			len(data), len(values)/width, map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}[width]))
		data, _ = binary.Append(data, binary.LittleEndian, values) // floats have a fixed size
	}
	for i := range bones {
		nodes, skin = append(nodes, fmt.Sprintf(`{"name":"bone%d","children":[%d]}`, i, i+2)), append(skin, fmt.Sprint(i+1))
	}
	return written(t, "flag.gltf", fmt.Sprintf(`{"asset":{"version":"2.0"},
"nodes":[{"mesh":0,"skin":0},%s,{"name":"tip","translation":[1,0,0]}], "skins":[{"joints":[%s]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"targets":[{"POSITION":3}]}]}],
"animations":[
 {"name":"swing","channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}}],"samplers":[{"input":4,"output":5}]},
 {"name":"swell","channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}],"samplers":[{"input":4,"output":4}]}],
"accessors":[%s], "bufferViews":[{"byteLength":%d}], "buffers":[{"byteLength":%[4]d,"uri":"data:;base64,%s"}]}`,
		strings.Join(nodes, ","), strings.Join(skin, ","), strings.Join(accessors, ","), len(data),
		base64.StdEncoding.EncodeToString(data)))
}

// swung turns a vector as the flag's clip has after some seconds.
func swung(v vec, seconds float64) vec {
	turned := mgl64.Rotate3DZ(seconds * math.Pi / 2).Mul3x1(mgl64.Vec3(v))
	return turned[:]
}

func TestBirthsAreAtThePoseOfTheirMomentWithItsVelocity(t *testing.T) {
	flag := in{"mesh": flagModel(t, 3, 3, 90), "rate": 97, "burst": 0, "batch": 1, "inherit_velocity": 1, "speed": 2}
	born := list{set("place", attribute("position")), set("when", attribute("t"))}
	still := rows(t, file(system(shaped("mesh", 1, flag, in{"initializers": born}))), 2.5)
	for i, r := range rows(t, file(system(shaped("mesh", 1, flag, in{"initializers": born, "animation": "swing"}))), 2.5) {
		if looped := math.Mod(r["when"][0], 1); looped > 1e-4 && looped < 1-1e-4 {
			want := swung(still[i]["place"], looped)
			near(t, "the place", r["place"], 1e-4, want...)
			near(t, "the velocity", r["velocity"], 0.02, -want[1]*math.Pi/2, want[0]*math.Pi/2, 2)
		}
	}
	for _, r := range rows(t, file(system(shaped("mesh", 1, flag, in{"initializers": born, "animation": "swell"}))), 0.9) {
		near(t, "the morphed depth and speed", vec{r["place"][2], r["velocity"][2]}, 1e-4, 3*r["when"][0], 3+2)
	}
}

func TestAnimationTimeLoopsBothWays(t *testing.T) {
	for _, seconds := range []float64{0.25, 7.25, -0.75} {
		flag := in{"mesh": flagModel(t, 1, 1, 90), "animation": "swell", "animation_time": seconds, "inherit_velocity": 1}
		near(t, "the depth", only(t, file(system(shaped("mesh", 1, flag))), 1)["position"][2:], 1e-5, 0.75)
	}
}

func TestAnUnknownClipOrBoneIsRefusedWithTheModelsOwn(t *testing.T) {
	flag := flagModel(t, 1, 2, 90)
	refused(t, file(system(shaped("mesh", 1, in{"mesh": flag, "animation": "run"}))), `no clip "run"`, `"swing", "swell"`)
	refused(t, file(system(shaped("mesh", 1, in{"mesh": "cube", "animation": "run"}))), "has no clips")
	bone := n("value.bone", in{"mesh": flag, "bone": "toe"})
	refused(t, file(system(burst(1, in{"position": bone}))), `no bone "toe"`, `"bone0", "bone1", "tip"`)
}

func TestARecipeFollowsTheRigOnlyWhileAClipPlays(t *testing.T) {
	recipe := func(clip string, degrees float64) hash.Digest {
		flag := in{"mesh": flagModel(t, 1, 1, degrees), "animation": clip}
		return mustCompile(t, file(system(shaped("mesh", 1, flag)))).Recipes()[0].Until(1)
	}
	if recipe("swing", 90) == recipe("swing", 80) || recipe("", 90) != recipe("", 80) {
		t.Error("a changed clip must change the recipe of what plays it, and no other")
	}
}

func TestAnEmitterFollowsABone(t *testing.T) {
	bone := n("value.bone", in{
		"mesh": flagModel(t, 1, 2, 90), "animation": "swing", "bone": "tip", "offset": vec{1, 0, 0}, "position": vec{0, 0, 5},
	}).named("tip")
	jet := burst(1, in{"start": 0.5, "position": bone, "rotation": in{"link": "tip.rotation"}, "velocity": vec{1, 0, 0}})
	r := only(t, file(system(jet.with(in{"inherit_velocity": 1}))), 0.5)
	near(t, "the position", r["position"], 2e-4, swung(vec{2, 0, 5}, 0.5)...)
	near(t, "the velocity", r["velocity"], 0.05, swung(vec{1, math.Pi, 0}, 0.5)...)
}

func TestABonesRotationTurnsAsItDoes(t *testing.T) {
	figure := mesh.BuiltIn("figure").Rig
	index, _ := figure.Bone("left_hand")
	hand := figure.Pose(figure.Clips[0], 0.3).Bones[index].Mat3()
	for _, yaw := range []float64{0, 90, -90, 170} {
		bone := n("value.bone", in{"animation": "walk", "animation_time": 0.3, "bone": "left_hand", "rotation": vec{0, yaw, 0}})
		jet := burst(1, in{"rotation": in{"link": "hand.rotation"}, "velocity": vec{1, 2, 3}})
		want := mgl64.Rotate3DY(mgl64.DegToRad(yaw)).Mul3(hand).Mul3x1(mgl64.Vec3{1, 2, 3})
		near(t, "the velocity", only(t, file(system(jet), bone.named("hand")), 0)["velocity"], 1e-3, want[:]...)
	}
}

func TestParticlesStickToTheirPlaceAndLetGo(t *testing.T) {
	flag := shaped("mesh", 20, in{"mesh": flagModel(t, 3, 3, 90), "animation": "swing"})
	text := file(system(flag, n("modifier.stick", in{"duration": 0.499, "speed": 2})))
	first, held, gone := rows(t, text, 0), rows(t, text, 0.4), rows(t, text, 1.5)
	for i, r := range first {
		near(t, "a held place", held[i]["position"], 1e-4, swung(r["position"], 0.4)...)
		left := swung(r["position"], 0.5)
		near(t, "a second later", gone[i]["position"], 0.02, left[0]-left[1]*math.Pi/2, left[1]+left[0]*math.Pi/2, 2)
	}
}

func TestParticlesStickToAnyEmitterAgainstForcesAndOnlyOnce(t *testing.T) {
	stick := n("modifier.stick", in{"duration": 9, "hold": formula("abs(t - 1) > 0.105")})
	box := shaped("box", 5, in{"motion": vec{2, 0, 0}, "rotation": formula("vec(0, 0, 90 * t)"), "behaviors": stick})
	text := file(system(list{box, burst(1, in{"position": vec{0, 0, 9}})}, gravity()))
	first, held, gone := rows(t, text, 0), rows(t, text, 0.5), rows(t, text, 3)
	for i, r := range first {
		if r["position"][2] == 9 {
			near(t, "the other emitter's particle", held[i]["position"], 0.01, 0, -9.81/8, 9)
			continue
		}
		near(t, "a held place", held[i]["position"].minus(vec{1, 0, 0}), 1e-4, swung(r["position"], 0.5)...)
		if gone[i]["position"][1] > -15 {
			t.Errorf("a particle that was let go is at %v", gone[i]["position"])
		}
	}
}

// A step of 1,000 births should cost about the same for any number of triangles.
func BenchmarkSkinnedBirths(b *testing.B) {
	for _, triangles := range []int{500, 50_000} {
		b.Run(fmt.Sprint(triangles, "_triangles"), func(b *testing.B) {
			flag := in{"mesh": flagModel(b, triangles/2, 60, 90), "animation": "swing", "inherit_velocity": 1}
			benchmarkSteps(b, file(system(n("emitter.mesh", flag, in{"rate": 60_000, "lifetime": 0.02}))), 0.5)
		})
	}
}
