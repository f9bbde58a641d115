// Package arena is the rules of the game, and all of its use of Mote but for drawing. It needs no window.
//
// Lengths are in metres. Y is up, and the floor is at 0.
package arena

import (
	"errors"
	"fmt"
	"io/fs"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

// ShotHeight is that at which shots fly and wisps float.
const ShotHeight = 1

// Arena is a walled yard with a player, and wisps to shoot.
type Arena struct {
	World  *play.World
	Player Player
	Wisps  []*Wisp

	Hits, Misses, Score int

	wisp, burst play.Effect
	events      [64]play.Event
}

// New starts a game with the .moteplay files in a folder. Close its World at the end.
func New(files fs.FS) (*Arena, error) {
	// A few thousand particles are not worth more threads.
	world, err := play.NewWorld(play.Settings{Threads: 1})
	if err != nil {
		return nil, err
	}
	a := &Arena{World: world}
	if err := errors.Join(addWalls(world), a.addEffects(files)); err != nil {
		world.Close()
		return nil, err
	}
	return a, nil
}

func (a *Arena) addEffects(files fs.FS) error {
	var torch, shots play.Effect
	for name, effect := range map[string]*play.Effect{"torch": &torch, "shots": &shots, "wisp": &a.wisp, "burst": &a.burst} {
		data, err := fs.ReadFile(files, name+".moteplay")
		if err != nil {
			return fmt.Errorf("%w (make game exports the effects)", err)
		}
		*effect, err = a.World.Load(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, r := range routes {
		a.Wisps = append(a.Wisps, &Wisp{route: r})
	}
	return a.Player.start(torch, shots)
}

// Update plays one frame: it moves all that has an effect or a collider, updates the world, and then reads its events.
func (a *Arena) Update(input Input, seconds float32) error {
	if err := a.Player.update(input, seconds); err != nil {
		return err
	}
	for _, w := range a.Wisps {
		if err := w.update(a, seconds); err != nil {
			return err
		}
	}
	if err := a.World.Update(float64(seconds)); err != nil {
		return err
	}
	for n := a.World.Events(a.events[:]); n > 0; n = a.World.Events(a.events[:]) {
		for _, e := range a.events[:n] {
			if err := a.hear(e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *Arena) hear(e play.Event) error {
	switch {
	case e.Kind != play.Notified:
		log.Printf("an effect has a problem: %s", e.Name)
	case e.Name == "impact": // from the Notify node of shots.mote
		return a.impact(e.Position)
	}
	return nil
}

// impact hurts the wisp on whose surface a shot has landed, if there is one.
func (a *Arena) impact(at mgl32.Vec3) error {
	const slack = 0.2 // for the shot's own radius, and for how far the wisp has moved since
	for _, w := range a.Wisps {
		if w.Health > 0 && w.Position.Sub(at).Len() < wispRadius+slack {
			a.Hits++
			return w.hurt(a)
		}
	}
	a.Misses++
	return nil
}

func placedAt(position mgl32.Vec3) play.Transform { return play.At(position.Elem()) }
