package arena

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

// Input is what the player does in one frame.
type Input struct {
	Walk        mgl32.Vec3 // a direction along the floor, or zero
	Aim         mgl32.Vec3 // a point at ShotHeight
	Fire, Stoke bool
}

// Player carries a torch, and shoots.
type Player struct {
	Position mgl32.Vec3 // of the feet
	Flare    float32    // how fiercely the torch burns, from 0 to 1

	torch  play.Instance
	shots  play.Instance // one plays all of them
	reload float32       // seconds until the next shot
}

// Flame is where the torch burns.
func (p *Player) Flame() mgl32.Vec3 { return p.Position.Add(mgl32.Vec3{0.5, 1.6, 0}) }

func (p *Player) start(torch, shots play.Effect) (err error) {
	p.Position = mgl32.Vec3{0, 0, 2}
	p.torch, err = torch.Play(placedAt(p.Flame()), play.FileSeed)
	if err != nil {
		return err
	}
	p.shots, err = shots.Play(play.At(0, 0, 0), play.FileSeed)
	return err
}

func (p *Player) update(input Input, seconds float32) error {
	p.walk(input.Walk, seconds)
	if input.Stoke {
		p.Flare = min(p.Flare+4*seconds, 1)
	} else {
		p.Flare = max(p.Flare-seconds, 0)
	}
	// Both glide over the world's next update, so the flame leaves an even trail.
	return errors.Join(p.torch.Move(placedAt(p.Flame())), p.torch.Set("flare", p.Flare), p.shoot(input, seconds))
}

// walk tries each axis alone, so that the player slides along a wall.
func (p *Player) walk(direction mgl32.Vec3, seconds float32) {
	const speed, radius = 4.5, 0.55
	for _, axis := range []int{0, 2} {
		to := p.Position
		to[axis] += direction[axis] / max(direction.Len(), 1) * speed * seconds
		if !nearWall(to, radius) {
			p.Position = to
		}
	}
}

func (p *Player) shoot(input Input, seconds float32) error {
	const interval = 0.14
	p.reload -= seconds
	from := p.Position.Add(mgl32.Vec3{0, ShotHeight, 0})
	if !input.Fire || p.reload > 0 || input.Aim == from {
		return nil
	}
	p.reload = interval
	direction := input.Aim.Sub(from).Normalize()
	// "gun" is the id of the Pushed emitter in shots.mote.
	return p.shots.Trigger("gun", from.Add(direction.Mul(0.4)), direction)
}
