// Package studio draws for an export, with internal/render in an OpenGL context of its own.
//
//	graphics := studio.New()
//	defer graphics.Close()
//	result, err := export.Run(ctx, export.Job{Graphics: graphics, …})
package studio

import (
	"fmt"
	"image"

	"mote/internal/export"
	"mote/internal/look"
	"mote/internal/platform"
	"mote/internal/render"
	"mote/internal/sim/backend"
	"mote/internal/sim/gpu"
)

// Studio implements export.Graphics. It takes its context when first used, so a job that draws nothing needs no
// OpenGL. Use and close it on one goroutine, which must hold no other context.
type Studio struct {
	acquire  func() (release func(), err error)
	release  func()
	renderer *render.Renderer
	device   backend.Device
}

// New returns a studio that needs no display.
func New() *Studio {
	return &Studio{acquire: func() (func(), error) {
		context, err := platform.OpenHeadless()
		if err != nil {
			return nil, err
		}
		return context.Close, nil
	}}
}

// In returns a studio in a context that a window has shared. Close releases that, and leaves it to its maker to destroy.
func In(shared *platform.Shared) *Studio {
	return &Studio{acquire: func() (func(), error) { return shared.Release, shared.Acquire() }}
}

func (s *Studio) needContext() error {
	if s.release != nil {
		return nil
	}
	release, err := s.acquire()
	if err == nil {
		s.release = release
	}
	return err
}

func (s *Studio) draw(content look.Content, view export.View, output render.Output) (err error) {
	if err := s.needContext(); err != nil {
		return err
	}
	if s.renderer == nil {
		s.renderer, err = render.New()
		if err != nil {
			return err
		}
	}
	return s.renderer.Draw(render.Scene{Content: content, Camera: render.NewCamera(view.Camera.Values()),
		Width: view.Width, Height: view.Height, Background: view.Background, Output: output})
}

// Image implements export.Graphics.
func (s *Studio) Image(content look.Content, view export.View) (*image.NRGBA, error) {
	if err := s.draw(content, view, render.Encoded); err != nil {
		return nil, err
	}
	return s.renderer.Image()
}

// Light implements export.Graphics.
func (s *Studio) Light(content look.Content, view export.View, tone export.Tone) (*export.Light, error) {
	output := render.DisplayedLight
	if tone == export.Unclamped {
		output = render.UnclampedLight
	}
	if err := s.draw(content, view, output); err != nil {
		return nil, err
	}
	pixels, err := s.renderer.Light()
	if err != nil {
		return nil, err
	}
	return &export.Light{Width: view.Width, Height: view.Height, Pix: pixels}, nil
}

// Device implements export.Graphics.
func (s *Studio) Device() (backend.Device, error) {
	if err := s.needContext(); err != nil {
		return nil, fmt.Errorf("the GPU back end needs OpenGL 4.3: %w", err)
	}
	if s.device == nil {
		device, err := gpu.Open(nil)
		if err != nil {
			return nil, err
		}
		s.device = device
	}
	return s.device, nil
}

// Close frees all that it opened. It may be used again afterwards.
func (s *Studio) Close() {
	if s.renderer != nil {
		s.renderer.Close()
	}
	if s.device != nil {
		s.device.Close()
	}
	if s.release != nil {
		s.release()
	}
	*s = Studio{acquire: s.acquire}
}
