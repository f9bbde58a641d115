package preview

import (
	"image"
	"math"
	"slices"
	"sync"

	"mote/internal/compile/wire"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/vm"
)

// Value is one that depends on the surface. One goroutine at a time may paint the values of a Set.
type Value struct {
	words   wire.Value
	repeats bool // it may be a texture's coordinates, which soon scroll out of the range that a colour can show

	program *vm.Program // made when first needed
	onBall  bool
}

// Picture is a value over a square or a ball.
type Picture struct {
	*image.NRGBA      // in sRGB, and clear round a ball
	Moves        bool // it may be different at another time
}

// The columns of a value's program are the surface's words, and then the colour's.
var (
	ports   = slices.Concat(look.SurfacePorts, look.ShadePorts[look.ShadeColor:][:4])
	columns = sync.Pool{New: func() any { return new(vm.NewColumns(len(ports))) }}
)

func (v *Value) compile() {
	b, color := v.words[0].Builder(), v.words.As(4)
	k := b.Extract(color...)
	reads := func(first, count int) bool {
		return slices.ContainsFunc(look.SurfacePorts[first:][:count], func(port string) bool { return slices.Contains(k.Inputs, port) })
	}
	// A square would show only two of the three axes of a position.
	v.onBall = reads(look.SurfaceNormal, 3) || reads(look.SurfaceView, 3) || reads(look.SurfaceLocal, 3) && !reads(look.SurfaceUV, 2)
	if v.repeats && !v.onBall {
		k = b.Extract(color[0].Fract(), color[1].Fract(), color[2], color[3])
	}
	for i := range k.Outputs {
		k.Outputs[i].Port = ports[look.SurfaceWords+i]
	}
	v.program = vm.Compile(k, func(port string) vm.Binding {
		if port == sim.PortStart {
			port = sim.PortEnd
		}
		if i := slices.Index(sim.UniformPorts[:], port); i >= 0 {
			return vm.Binding{Storage: vm.Uniform, Slot: i}
		}
		if i := slices.Index(ports, port); i >= 0 {
			return vm.Binding{Storage: vm.Column, Slot: i}
		}
		return vm.Binding{Storage: vm.Constant}
	}, new(vm.Registers))
}

// Paint returns a picture that is so many pixels on a side. A number is grey, and a vector's x, y and z are red, green and blue.
// What is not opaque lies over a checker.
func (v *Value) Paint(side int, clock sim.Clock) Picture {
	if v.program == nil {
		v.compile()
	}
	picture := Picture{NRGBA: image.NewNRGBA(image.Rect(0, 0, side, side))}
	picture.Moves = slices.ContainsFunc(v.program.Inputs(), func(port string) bool { return !look.IsSurfacePort(port) })
	pooled := columns.Get().(*[]*vm.Lanes)
	defer columns.Put(pooled)
	uniforms := clock.Words()
	const batch = len(vm.Lanes{})
	var words [look.SurfaceWords + 4][]float32
	for i, column := range *pooled {
		words[i] = column.Floats(batch)
	}
	var cover [batch]float32
	for first := 0; first < side*side; first += batch {
		n := min(batch, side*side-first)
		for i := range n {
			var at point
			at, cover[i] = pointAt((first+i)%side, (first+i)/side, side, v.onBall)
			for word, x := range at {
				words[word][i] = x
			}
		}
		v.program.Run(*pooled, uniforms[:], n)
		color := words[look.SurfaceWords:]
		for i := range n {
			pixel, behind, alpha := picture.Pix[4*(first+i):], checker((first+i)%side, (first+i)/side, side), saturate(color[3][i])
			for c := range 3 {
				pixel[c] = encode(saturate(color[c][i]*alpha + behind*(1-alpha)))
			}
			pixel[3] = uint8(cover[i]*math.MaxUint8 + 0.5)
		}
	}
	return picture
}

// saturate also takes NaN to 0.
func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// checker is the light behind a pixel.
func checker(x, y, side int) float32 {
	const squares, dark, light = 12, 0.012, 0.04
	if (x*squares/side+y*squares/side)%2 == 0 {
		return dark
	}
	return light
}

var srgb = func() (table [4096]uint8) {
	for i := range table {
		x := float64(i) / float64(len(table)-1)
		encoded := 12.92 * x
		if x > 0.0031308 {
			encoded = 1.055*math.Pow(x, 1/2.4) - 0.055
		}
		table[i] = uint8(encoded*math.MaxUint8 + 0.5)
	}
	return table
}()

func encode(light float32) uint8 { return srgb[int(light*float32(len(srgb)-1)+0.5)] }
