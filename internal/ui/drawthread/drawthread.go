// Package drawthread draws the viewport's pictures on a thread of their own, so that the interface need not wait for them.
//
// Each picture has two textures. The interface shows the front one while the thread fills the back one, and they change
// places when the interface collects the result. Fences keep either context from using a texture that the other is not done with.
package drawthread

import (
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/platform"
	"mote/internal/render"
)

// Slots is how many pictures a thread keeps.
const Slots = 4

// Order asks for one picture.
type Order struct {
	Slot int
	// Scene is called on the thread. What it reads and returns must be left alone until the result is collected.
	Scene func() render.Scene
}

// Result is what came of an order. After a failure, the slot keeps the picture that it had.
type Result struct {
	Took    time.Duration // to draw, without the call of Scene
	Failure error
}

// Thread draws one batch of orders at a time. Call its methods from the goroutine that has the interface's context.
type Thread struct {
	shared   *platform.Shared // nil if it draws in the caller's context
	wake     func()
	batches  chan batch
	results  chan []Result
	stopped  chan struct{}
	unwaited atomic.Bool // the caller has gone on without the results, and has to be woken for them

	drawer      drawer
	underWay    []Order
	front, back [Slots]uint32
}

// batch is some orders, and the textures that they go into.
type batch struct {
	orders []Order
	into   [Slots]uint32
	unused uintptr // a fence, after which the interface no longer reads those textures
}

// Open starts a thread in a context that share makes. If the driver cannot share, Start draws in the current context instead.
// wake is called from the thread when there are results that Wait gave up on.
func Open(share func() (*platform.Shared, error), wake func()) (*Thread, error) {
	t := &Thread{wake: wake, batches: make(chan batch, 1), results: make(chan []Result, 1), stopped: make(chan struct{})}
	if shared, err := share(); err == nil {
		opened := make(chan error)
		go t.run(shared, opened)
		if <-opened == nil {
			t.shared = shared
			return t, nil
		}
		<-t.stopped
		shared.Close()
	}
	if err := t.drawer.open(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Thread) run(shared *platform.Shared, opened chan<- error) {
	defer close(t.stopped)
	if err := shared.Acquire(); err != nil {
		opened <- err
		return
	}
	defer shared.Release()
	err := t.drawer.open()
	opened <- err
	if err != nil {
		return
	}
	defer t.drawer.close()
	for b := range t.batches {
		t.results <- t.drawer.draw(b)
		if t.unwaited.Load() {
			t.wake()
		}
	}
}

// Inline reports that there is no shared context, so that Start does the drawing itself.
func (t *Thread) Inline() bool { return t.shared == nil }

// Start begins some pictures. The results of the last ones must have been collected, and Wait should follow.
func (t *Thread) Start(orders []Order) {
	for _, order := range orders {
		if t.back[order.Slot] == 0 {
			var name uint32
			gl.GenTextures(1, &name)
			t.back[order.Slot] = name
		}
	}
	t.underWay = orders
	t.unwaited.Store(false)
	b := batch{orders: orders, into: t.back, unused: newFence()}
	if t.Inline() {
		t.results <- t.drawer.draw(b)
	} else {
		t.batches <- b
	}
}

// Forever is the patience that waits however long the pictures take.
const Forever time.Duration = 1<<63 - 1

// Wait returns a result for each order under way, or nil if they do not come within some time. It makes no GL call.
func (t *Thread) Wait(patience time.Duration) []Result {
	if t.underWay == nil {
		return nil
	}
	if patience > 0 {
		select {
		case results := <-t.results:
			return t.handOver(results)
		case <-time.After(patience):
		}
	}
	// This is set before the last look, so that results which come after it always wake the caller.
	t.unwaited.Store(true)
	select {
	case results := <-t.results:
		return t.handOver(results)
	default:
		return nil
	}
}

// Leave has the thread call wake for the pictures under way, without collecting them now even if they are done.
func (t *Thread) Leave() {
	t.unwaited.Store(true)
	if len(t.results) > 0 {
		t.wake()
	}
}

func (t *Thread) handOver(results []Result) []Result {
	for i, order := range t.underWay {
		if slot := order.Slot; results[i].Failure == nil {
			t.front[slot], t.back[slot] = t.back[slot], t.front[slot]
		}
	}
	t.underWay = nil
	return results
}

// Textures returns each slot's last finished picture, as render.Renderer.Texture describes it, or 0 if it has none.
func (t *Thread) Textures() [Slots]uint32 { return t.front }

// Keep frees the textures of all but the first few slots. No order may be under way.
func (t *Thread) Keep(slots int) {
	for slot := slots; slot < Slots; slot++ {
		if names := [2]uint32{t.front[slot], t.back[slot]}; names != [2]uint32{} {
			gl.DeleteTextures(2, &names[0])
			t.front[slot], t.back[slot] = 0, 0
		}
	}
}

// Close waits for the pictures under way, and frees all that the thread has.
func (t *Thread) Close() {
	t.Wait(Forever)
	if t.Inline() {
		t.drawer.close()
	} else {
		close(t.batches)
		<-t.stopped
		t.shared.Close()
	}
	t.Keep(0)
}
