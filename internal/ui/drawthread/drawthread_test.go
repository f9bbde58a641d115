package drawthread

import (
	"errors"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/platform"
	"mote/internal/platform/gltest"
	"mote/internal/render"
)

func plain(red float32) render.Scene {
	return render.Scene{Camera: render.DefaultCamera(), Width: 4, Height: 4, Background: [4]float32{red, 0, 0, 1}}
}

func redOf(texture uint32) byte {
	pixels := make([]byte, 4*4*4)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels))
	return pixels[0]
}

func TestTheLastPictureStaysUntilTheNextIsCollected(t *testing.T) {
	woken, gate := make(chan struct{}, 8), make(chan struct{})
	thread, err := Open(gltest.Open(t).Share, func() { woken <- struct{}{} })
	if err != nil || thread.Inline() {
		t.Fatalf("there is no thread: %v", err)
	}
	defer thread.Close()
	thread.Start([]Order{{1, func() render.Scene { return plain(1) }}})
	if results := thread.Wait(Forever); len(results) != 1 || results[0].Failure != nil || len(woken) > 0 {
		t.Fatalf("the results are %v, with %d calls to wake", results, len(woken))
	}
	thread.Start([]Order{{1, func() render.Scene { <-gate; return plain(0) }}})
	if thread.Wait(1) != nil || redOf(thread.Textures()[1]) != 255 {
		t.Error("the first picture is gone before the second is drawn")
	}
	close(gate)
	<-woken
	if redOf(thread.Textures()[1]) != 255 || len(thread.Wait(0)) != 1 || redOf(thread.Textures()[1]) != 0 {
		t.Error("the pictures did not change places when the second was collected")
	}
	thread.Start([]Order{{1, func() render.Scene { return render.Scene{} }}})
	if shown := thread.Textures(); thread.Wait(Forever)[0].Failure == nil || thread.Textures() != shown {
		t.Error("a picture with no size replaced the last one")
	}
	if thread.Keep(1); thread.Textures() != [Slots]uint32{} {
		t.Error("the textures were not freed")
	}
}

func TestADriverThatCannotShareStillDraws(t *testing.T) {
	gltest.Open(t)
	thread, err := Open(func() (*platform.Shared, error) { return nil, errors.New("no") }, func() {})
	if err != nil {
		t.Fatal(err)
	}
	defer thread.Close()
	thread.Start([]Order{{0, func() render.Scene { return plain(1) }}})
	if len(thread.Wait(0)) != 1 || redOf(thread.Textures()[0]) != 255 {
		t.Error("there is no picture")
	}
}

func TestOnlyASlowPictureIsCutIntoParts(t *testing.T) {
	gltest.Open(t)
	var p pacer
	for took, want := range map[time.Duration]int{partTime: 1, 30 * partTime: 30, time.Hour: mostParts} {
		for range 3 {
			p.pace().Between()
		}
		p.done(took)
		if got := p.pace().Parts; got != want {
			t.Errorf("after a picture of %v come %d parts, want %d", took, got, want)
		}
	}
}
