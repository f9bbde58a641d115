package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoiseIsSmoothAndCurlHasNoDivergence(t *testing.T) {
	b := NewBuilder()
	position := b.LoadVec("p")
	curl := Curl(position, b.Int(7))
	k := b.Extract(curl[0], curl[1], curl[2], Noise(position, b.Int(7)))
	at := func(p [3]float64) (out [4]float64) {
		for i, bits := range k.Eval(func(port string) uint32 { return bitsOf(float32(p[port[2]-'x'])) }) {
			out[i] = float64(floatOf(bits))
		}
		return out
	}
	const samples, h = 3000, 1e-3
	r, speed, mean, power := rand.New(rand.NewPCG(4, 4)), 0.0, 0.0, 0.0
	for range samples {
		p, divergence := [3]float64{r.Float64()*16 - 8, r.Float64()*16 - 8, r.Float64()*16 - 8}, 0.0
		for axis := range 3 {
			ahead, behind := p, p
			ahead[axis], behind[axis] = p[axis]+h, p[axis]-h
			divergence += (at(ahead)[axis] - at(behind)[axis]) / (2 * h)
			if jump := at(ahead)[3] - at(behind)[3]; math.Abs(jump) > 20*h {
				t.Fatalf("the noise jumps by %v at %v", jump, p)
			}
		}
		if math.Abs(divergence) > 0.02 {
			t.Fatalf("the divergence is %v at %v", divergence, p)
		}
		v := at(p)
		speed, mean, power = speed+(v[0]*v[0]+v[1]*v[1]+v[2]*v[2])/samples, mean+v[3]/samples, power+v[3]*v[3]/samples
	}
	if math.Abs(math.Sqrt(speed)-1) > 0.15 || math.Abs(mean) > 0.03 || math.Abs(math.Sqrt(power)-0.33) > 0.1 {
		t.Errorf("typical speed %v; noise mean %v, typical size %v", math.Sqrt(speed), mean, math.Sqrt(power))
	}
}
