package arena

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

const (
	wispRadius = 0.5
	wispHealth = 3 // in hits
	wispRest   = 2 // the seconds before one that has burst comes back
)

// route is an ellipse round a point on the floor, with a pace in radians a second.
type route struct{ x, z, width, depth, pace float64 }

var routes = []route{{-3, -1.5, 3, 2, 0.7}, {3.5, 0, 2.5, 3, -0.6}, {0, -3.8, 7, 0.4, 0.35}, {-6.5, 2, 1.3, 1.6, 1}}

// Wisp is a moving target: an effect that shows it, and a collider that shots and sparks hit.
type Wisp struct {
	Position mgl32.Vec3
	Health   int // 0 while it is away

	route route
	angle float64
	rest  float32
	glow  play.Instance
	body  play.Collider
}

func (w *Wisp) update(a *Arena, seconds float32) error {
	w.angle += w.route.pace * float64(seconds)
	sin, cos := math.Sincos(w.angle)
	w.Position = mgl32.Vec3{float32(w.route.x + w.route.width*cos), ShotHeight, float32(w.route.z + w.route.depth*sin)}
	if w.Health > 0 {
		return errors.Join(w.glow.Move(placedAt(w.Position)), w.body.Move(placedAt(w.Position)))
	}
	w.rest -= seconds
	if w.rest > 0 {
		return nil
	}
	return w.appear(a)
}

func (w *Wisp) appear(a *Arena) (err error) {
	w.Health = wispHealth
	w.glow, err = a.wisp.Play(placedAt(w.Position), play.AnySeed)
	if err != nil {
		return err
	}
	w.body, err = a.World.AddSphere(placedAt(w.Position), wispRadius)
	return err
}

func (w *Wisp) hurt(a *Arena) error {
	w.Health--
	if w.Health > 0 {
		return w.glow.Set("anger", float32(wispHealth-w.Health)/(wispHealth-1))
	}
	a.Score++
	w.rest = wispRest
	// The burst's handle is not kept, since it ends by itself. So does the glow, once its last particles have faded.
	_, err := a.burst.Play(placedAt(w.Position), play.AnySeed)
	return errors.Join(err, w.glow.Stop(), w.body.Remove())
}
