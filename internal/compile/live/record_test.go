package live_test

import (
	"math"
	"testing"

	"mote/internal/compile/live"
	"mote/internal/kernel"
	"mote/internal/look"
)

// placed returns a record's size, red, aspect and shape, in an instance that is twice as large and turned a quarter about X.
func placed(kind look.Kind) (numbers []float64) {
	b := kernel.NewBuilder()
	zero, one := b.Const(0), b.Const(1)
	r := look.RecordCode{Position: b.Vec(0, 0, 0), Size: one, Radius: one, Bias: zero, Aspect: one,
		Color: [4]kernel.Float{one, one, one, zero}, Shape: [4]kernel.Float{zero, zero, zero, one}}
	var settings [look.SettingCount]kernel.Float
	for i := range settings {
		settings[i] = zero
	}
	live.Placing{
		Frame:    live.Pose{Origin: b.Vec(0, 0, 0), Turn: kernel.EulerQuat(b.Vec(90, 0, 0)), Scale: b.Const(2)},
		OwnTurn:  func() kernel.Quat { return kernel.Quat{V: b.Vec(0, 0, 0), W: one} },
		OwnScale: func() kernel.Float { return one },
	}.Place(&r, &look.Material{Kind: kind}, &settings)
	for _, word := range b.Extract(r.Size, r.Color[0], r.Aspect, r.Shape[0], r.Shape[3]).Eval(nil) {
		numbers = append(numbers, float64(math.Float32frombits(word)))
	}
	return numbers
}

func TestLightsAndDecalsFollowTheirInstance(t *testing.T) {
	for kind, want := range map[look.Kind][]float64{look.Lamp: {2, 4}, look.Decal: {2, 1, 1, math.Sqrt(0.5), math.Sqrt(0.5)}} {
		got := placed(kind)
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-4 {
				t.Errorf("kind %d has %.3f, and should start with %.3f", kind, got, want)
			}
		}
	}
}
