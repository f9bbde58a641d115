package texture

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// puff is a heap of balls with smaller balls on them, seen from the front on a square grid.
type puff struct {
	side int
	// surface is the height of the nearest ball, and thickness the depth of smoke behind each point.
	surface, thickness []float64
}

const puffFloor = -0.25

func smoke() painter { return newPuff(stillSide, 0.2, 3).painter(0.2) }

func smokeAt(phase float64) painter { return newPuff(frameSide, phase, 2).painter(phase) }

// newPuff has lobes that well up in the middle, roll outwards and sink behind the rim, each once in a loop.
func newPuff(side int, phase float64, generations int) *puff {
	const lobes, goldenAngle = 17, 2.399963
	p := &puff{side: side, surface: make([]float64, side*side), thickness: make([]float64, side*side)}
	for i := range p.surface {
		p.surface[i] = puffFloor
	}
	p.addBall(mgl64.Vec3{}, 0.48)
	for lobe := range lobes {
		age := fraction(phase + float64(lobe)/lobes)
		sin, cos := math.Sincos(goldenAngle*float64(lobe) + 0.5*random(lobe, 0, 1))
		axis := mgl64.Vec3{-sin, cos, 0}
		roll := 0.3 + 1.75*age
		grown := ramp(0, 0.25, age) * ramp(1, 0.8, age)
		distance := mix(0.2, 0.47+0.1*random(lobe, 0, 2), grown)
		centre := mgl64.QuatRotate(roll, axis).Rotate(mgl64.Vec3{0, 0, distance})
		radius := (0.19 + 0.1*random(lobe, 0, 3)) * math.Sqrt(grown)
		p.addLobe(centre, radius, mgl64.QuatRotate(1.6*roll, axis), lobe+1, generations)
	}
	return p
}

func (p *puff) addLobe(centre mgl64.Vec3, radius float64, turn mgl64.Quat, seed, generations int) {
	const buds = 12
	p.addBall(centre, radius)
	if generations == 0 {
		return
	}
	for bud := range buds {
		z := 1 - 2*(float64(bud)+random(seed, bud, 4))/buds
		sin, cos := math.Sincos(2.4*float64(bud) + 1.5*random(seed, bud, 5) + float64(seed))
		girth := math.Sqrt(1 - z*z)
		outwards := turn.Rotate(mgl64.Vec3{girth * cos, girth * sin, z})
		size := radius * (0.3 + 0.2*random(seed, bud, 6))
		p.addLobe(centre.Add(outwards.Mul(radius-0.35*size)), size, turn, seed*buds+bud, generations-1)
	}
}

func (p *puff) addBall(centre mgl64.Vec3, radius float64) {
	half := float64(p.side) / 2
	cell := func(at float64) int { return min(p.side, max(0, int((at+1)*half+0.5))) }
	left, right := cell(centre[0]-radius), cell(centre[0]+radius)
	for row, end := cell(centre[1]-radius), cell(centre[1]+radius); row < end; row++ {
		y := (float64(row)+0.5)/half - 1 - centre[1]
		for column := left; column < right; column++ {
			x := (float64(column)+0.5)/half - 1 - centre[0]
			if inside := radius*radius - x*x - y*y; inside > 0 {
				i := row*p.side + column
				p.thickness[i] += inside / radius
				if top := centre[2] + math.Sqrt(inside); top > p.surface[i] {
					p.surface[i] = top
				}
			}
		}
	}
}

// painter lights the puff from above. Blurred copies of the surface stand for light that scatters within it.
func (p *puff) painter(phase float64) painter {
	fine, broad := p.blurred(p.surface, p.side/128), p.blurred(p.surface, p.side/24)
	thickness, haze := p.blurred(p.thickness, p.side/128), p.blurred(p.thickness, p.side/14)
	shade, density := make([]float64, len(fine)), make([]float64, len(fine))
	step := p.side / 64 * p.side
	for i := step; i < len(fine)-step; i++ {
		solid := softLimit(3 * thickness[i])
		bulge := solid * softLimit(9*(fine[i]-broad[i]))
		facing := solid * softLimit(11*(fine[i-step]-fine[i+step]))
		facingBroadly := softLimit(10 * (broad[i-step] - broad[i+step]))
		shade[i] = 0.62 + 0.2*bulge + 0.2*facing + 0.2*facingBroadly
		density[i] = softLimit(1.7*thickness[i]+2.8*haze[i]) * (0.72 + 0.33*fine[i] + 0.14*bulge)
	}
	clouds, eddies := clouds(), eddies()
	grainScale := float64(p.side) / 128 // as fine as the pixels can show
	sin, cos := math.Sincos(2 * math.Pi * phase)
	return func(x, y float64) light {
		border := ramp(0.98, 0.68, x*x+y*y)
		if border == 0 {
			return light{}
		}
		across, up := eddies.at(0.55*x+0.08*cos, 0.55*y+0.08*sin)
		fraying := 0.005 + 0.016*(x*x+y*y)
		x, y = x+fraying*across, y+fraying*up
		wisps, mottle := clouds.at(0.8*x-0.1*sin, 0.8*y+0.1*cos)
		grain, _ := clouds.at(grainScale*x+0.1*sin, grainScale*y-0.1*cos)
		alpha := p.sample(density, x, y)
		alpha *= 1 + (0.7*wisps+0.3*grain)*(0.05+(1-alpha)*(1-alpha))
		return grey(p.sample(shade, x, y)+0.05*mottle+0.03*grain, border*alpha*ramp(-0.1, 0.4, alpha))
	}
}

// softLimit is close to its value near 0, and levels off at ±1.
func softLimit(value float64) float64 { return value / math.Sqrt(1+value*value) }

func (p *puff) sample(grid []float64, x, y float64) float64 {
	half := float64(p.side) / 2
	x, y = saturate((x+1)/2)*(2*half-1.001), saturate((y+1)/2)*(2*half-1.001)
	column, row := int(x), int(y)
	across, up := x-float64(column), y-float64(row)
	i := row*p.side + column
	return mix(mix(grid[i], grid[i+1], across), mix(grid[i+p.side], grid[i+p.side+1], across), up)
}

// blurred averages along each row and writes it as a column, so two passes cover both directions.
func (p *puff) blurred(grid []float64, reach int) []float64 {
	share, last := 1/float64(2*reach+1), p.side-1
	for range 2 {
		turned := make([]float64, len(grid))
		for row := range p.side {
			line := grid[row*p.side:][:p.side]
			sum := 0.0
			for i := -reach; i <= reach; i++ {
				sum += line[max(0, i)]
			}
			for column := range line {
				turned[column*p.side+row] = sum * share
				sum += line[min(last, column+reach+1)] - line[max(0, column-reach)]
			}
		}
		grid = turned
	}
	return grid
}
