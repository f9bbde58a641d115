// Package flipbook draws an effect's frames into the cells of one sheet, and describes the sheet for game engines.
//
// The effect is simulated once, and its records are kept. Looping, fitting and motion vectors all work from that recording.
package flipbook

import (
	"image"
	"image/draw"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/runner"
)

// Job is a layout, and the means to fill it.
type Job struct {
	Layout
	Reader runner.FrameReader
	Camera func(seconds float64) effect.Camera
	Spool  *os.File // an empty scratch file, in which the frames wait

	// Draw returns a frame as premultiplied linear RGBA, top row first, in memory that the caller keeps.
	Draw func(c look.Content, camera *effect.Camera, size image.Point, unclamped bool) ([]float32, error)
	// Progress is told the share that is done. An error from it ends the job.
	Progress func(share float64) error
}

// Book is a finished flipbook.
type Book struct {
	Layout
	Sheet    *image.NRGBA // its bytes are as they go in the file, whatever the kind of alpha
	Warnings []string

	MotionSheet *image.NRGBA // nil unless asked for
	MotionScale float64      // the share of a frame's side that 127 levels stand for
}

// The shares of the progress at which recording and fitting end.
const recorded, fitted = 0.25, 0.4

// Make simulates and draws. It calls Draw and Progress on its own goroutine alone.
func (j *Job) Make() (*Book, error) {
	if err := j.checkMemory(); err != nil {
		return nil, err
	}
	frames := &recording{file: j.Spool}
	var err error
	book, camera := &Book{Layout: j.Layout}, j.lensOn(0)
	var cells cellContents = frames
	if j.Loop {
		cells, book.Warnings, err = j.recordLoop(frames)
	} else {
		err = j.record(frames)
	}
	if err == nil && j.Fit {
		camera, err = j.fit(cells, camera)
	}
	if err == nil {
		book.Warnings = append(book.Warnings, j.cameraWarnings()...)
		err = j.drawCells(cells, camera, book)
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}

// cellContents gives what each cell shows.
type cellContents interface {
	content(cell int) (look.Content, error)
}

func (j *Job) record(frames *recording) error {
	var frame runner.Frame
	for cell := range j.Count {
		err := j.Reader.Visit(j.seconds(cell, 0), func(s runner.Snapshot) error {
			if err := s.CheckRecords(&frame); err != nil {
				return err
			}
			s.Draw(&frame)
			return frames.add(frame.Content)
		})
		if err == nil {
			err = j.advance(0, recorded, cell)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// advance reports that a stage of the work has finished a cell.
func (j *Job) advance(from, to float64, cell int) error {
	return j.Progress(from + (to-from)*float64(cell+1)/float64(j.Count))
}

func (j *Job) drawCells(cells cellContents, camera lens, book *Book) error {
	book.Sheet = image.NewNRGBA(image.Rectangle{Max: j.Size})
	if j.Alpha == Additive {
		draw.Draw(book.Sheet, book.Sheet.Rect, image.Black, image.Point{}, draw.Src)
	}
	motion := &motion{Layout: &j.Layout, camera: camera}
	var packers errgroup.Group
	packers.SetLimit(runtime.GOMAXPROCS(0)) // which bounds the pictures that wait in memory
	defer func() { _ = packers.Wait() }()   // packing cannot fail
	for cell := range j.Count {
		content, err := cells.content(cell)
		if err != nil {
			return err
		}
		if j.needsStillCamera() == "" {
			camera = j.lensOn(cell)
		}
		light, err := j.drawCell(cells, cell, content, camera)
		if err != nil {
			return err
		}
		blooms, aliased := content.Picture.Grades[look.Bloom] > 0, content.Picture.Aliased
		packers.Go(func() error {
			light = light.shrunk(light.size.X / j.Frame.X)
			if j.Fit && blooms {
				light.feather(glowMargin)
			}
			book.pack(cell, light, aliased)
			return nil
		})
		if j.Motion {
			if err := motion.measure(j, cells, cell, content); err != nil {
				return err
			}
		}
		if err := j.advance(fitted, 1, cell); err != nil {
			return err
		}
	}
	if j.Motion {
		book.MotionSheet, book.MotionScale = motion.sheet()
	}
	return nil
}

// drawCell returns a picture that is still to be shrunk to the frame's size.
// Pixel art is not supersampled, which would add colours.
func (j *Job) drawCell(cells cellContents, cell int, content look.Content, camera lens) (picture, error) {
	size := j.Frame
	if !content.Picture.Aliased {
		size = size.Mul(j.Supersample)
	}
	light, err := j.draw(content, camera, size, false)
	l, loops := cells.(*loop)
	if err != nil || !loops {
		return light, err
	}
	twin, share, err := l.twin(cell, &content)
	if err != nil || share == 0 {
		return light, err
	}
	other, err := j.draw(twin, camera, size, false)
	if err == nil {
		mixInto(light.pix, other.pix, 1-share)
	}
	return light, err
}

func (j *Job) draw(content look.Content, camera lens, size image.Point, unclamped bool) (picture, error) {
	if j.Loop {
		content.Records = slices.Clone(content.Records)
		joinLaps(&content)
	}
	pix, err := j.Draw(content, &camera.Camera, size, unclamped)
	return picture{size, pix}, err
}
