//go:build window

package window

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/scene"
)

// patience only ends a test that has already failed, so it is long enough for the slowest machine.
const patience = 2 * time.Minute

// user has a home folder of their own, which is also their working folder.
type user struct {
	t    *testing.T
	home string
}

func newUser(t *testing.T) user { return user{t, t.TempDir()} }

func (u user) mote(args ...string) *exec.Cmd {
	u.t.Helper()
	program := os.Getenv("MOTE")
	if program == "" {
		u.t.Fatal("MOTE does not name the program; run `make test-ui`")
	}
	command := exec.Command(program, args...) //nolint:gosec // it is the program under test
	command.Dir, command.Env = u.home, append(os.Environ(), "HOME="+u.home, scene.Variable+"=1")
	for _, name := range []string{"CONFIG", "STATE", "CACHE", "DATA"} {
		command.Env = append(command.Env, "XDG_"+name+"_HOME="+filepath.Join(u.home, "."+strings.ToLower(name)))
	}
	return command
}

func (u user) write(name, text string) {
	u.t.Helper()
	if err := os.WriteFile(filepath.Join(u.home, name), []byte(text), 0o644); err != nil {
		u.t.Fatal(err)
	}
}

func (u user) load(name string) *effect.Document {
	u.t.Helper()
	doc, err := effect.Load(filepath.Join(u.home, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return doc
}

func (u user) autosaves() []string {
	paths, _ := filepath.Glob(filepath.Join(u.home, ".state", "mote", "autosave", "*.mote"))
	return paths
}

// awaitAutosave waits for one that holds a document.
func (u user) awaitAutosave(want *effect.Document) {
	u.t.Helper()
	beat, limit := time.NewTicker(20*time.Millisecond), time.After(patience)
	defer beat.Stop()
	for {
		for _, path := range u.autosaves() {
			// The first line says where the work came from, and is no comment of the effect's.
			data, _ := os.ReadFile(path)
			_, body, _ := strings.Cut(string(data), "\n")
			if doc, err := effect.Parse(path, []byte(body)); err == nil && doc.Equal(want) {
				return
			}
		}
		select {
		case <-beat.C:
		case <-limit:
			u.t.Fatalf("none of %v holds\n%s", u.autosaves(), want.Marshal())
		}
	}
}

// editor is a running program, and the last scene that it printed.
type editor struct {
	t       *testing.T
	process *exec.Cmd
	window  string
	stderr  bytes.Buffer

	mutex   sync.Mutex
	latest  scene.Scene
	changed chan struct{}
	ended   chan struct{}
	nudge   float32
}

func (u user) start(args ...string) *editor {
	u.t.Helper()
	e := &editor{t: u.t, process: u.mote(append(args, "--backend", "cpu")...), changed: make(chan struct{}, 1),
		ended: make(chan struct{})}
	e.process.Stderr = &e.stderr
	out, err := e.process.StdoutPipe()
	if err == nil {
		err = e.process.Start()
	}
	if err != nil {
		u.t.Fatal(err)
	}
	go func() {
		defer close(e.ended)
		for lines := json.NewDecoder(out); ; {
			var s scene.Scene
			if lines.Decode(&s) != nil {
				break
			}
			e.mutex.Lock()
			e.latest = s
			e.mutex.Unlock()
			select {
			case e.changed <- struct{}{}:
			default:
			}
		}
		_ = e.process.Wait() // its state is read by whoever cares
	}()
	u.t.Cleanup(e.kill)
	e.await("the window", func(s scene.Scene) bool { return s.Title != "" })
	e.window = strings.TrimSpace(e.xdotool("search", "--sync", "--all", "--onlyvisible", "--pid",
		strconv.Itoa(e.process.Process.Pid), "--name", "Mote"))
	e.focus()
	return e
}

func (e *editor) focus() {
	e.t.Helper()
	e.xdotool("windowraise", e.window, "windowfocus", "--sync", e.window)
}

// kill is `kill -9`.
func (e *editor) kill() {
	_ = e.process.Process.Kill() // it may have ended already
	<-e.ended
}

func (e *editor) awaitExit() {
	e.t.Helper()
	select {
	case <-e.ended:
	case <-time.After(patience):
		e.t.Fatalf("the editor is still open, with the dialog %q", e.now().Dialog)
	}
	if !e.process.ProcessState.Success() {
		e.t.Fatalf("%v: %s", e.process.ProcessState, &e.stderr)
	}
}

func (e *editor) now() scene.Scene {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.latest
}

func (e *editor) await(what string, holds func(scene.Scene) bool) scene.Scene {
	e.t.Helper()
	for limit := time.After(patience); ; {
		s := e.now()
		if holds(s) {
			return s
		}
		select {
		case <-e.changed:
		case <-e.ended:
			e.t.Fatalf("the editor ended before %s: %s", what, &e.stderr)
		case <-limit:
			e.t.Fatalf("waited in vain for %s: %+v", what, s)
		}
	}
}

func (e *editor) awaitDialog(title string) {
	e.t.Helper()
	e.await(fmt.Sprintf("the dialog %q", title), func(s scene.Scene) bool { return s.Dialog == title })
}

func (e *editor) awaitTitle(name string) {
	e.t.Helper()
	e.await("the title "+name, func(s scene.Scene) bool { return s.Title == name+" - Mote" && s.Dialog == "" })
}

func documentIn(s scene.Scene) *effect.Document {
	doc, _ := effect.Parse("scene", []byte(s.Document))
	return doc
}

// awaitInput waits for an input to have a value, which is "null" if it is not set.
func (e *editor) awaitInput(id, input, value string) *effect.Document {
	e.t.Helper()
	return documentIn(e.await(id+"."+input+" = "+value, func(s scene.Scene) bool {
		node := documentIn(s).Nodes[id]
		return node != nil && node.Inputs[input].String() == value && !s.Typing
	}))
}

func (e *editor) xdotool(args ...string) string {
	e.t.Helper()
	limited, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	out, err := exec.CommandContext(limited, "xdotool", args...).Output()
	if err != nil {
		e.t.Fatalf("xdotool %q: %v", args, err)
	}
	return string(out)
}

func (e *editor) press(keys ...string) {
	e.t.Helper()
	e.xdotool(append([]string{"key"}, keys...)...)
}

// enter types some text, and presses Enter.
func (e *editor) enter(text string) {
	e.t.Helper()
	e.xdotool("type", "--", text)
	e.press("Return")
}

// move waits for the pointer to arrive. Events keep their order, so by then the editor has taken all earlier ones.
func (e *editor) move(to geom.Point) {
	e.t.Helper()
	to = to.Round()
	e.xdotool("mousemove", "--window", e.window, fmt.Sprint(to.X), fmt.Sprint(to.Y))
	e.await(fmt.Sprint("the pointer at ", to), func(s scene.Scene) bool { return s.Pointer.Distance(to) < 1 })
}

// settle returns the scene once the editor has taken all input, and everything has come to rest.
func (e *editor) settle() scene.Scene {
	e.t.Helper()
	e.nudge = 2 - e.nudge
	e.move(geom.Pt(2+e.nudge, 2))
	return e.await("rest", func(s scene.Scene) bool { return s.Still })
}

func (e *editor) find(place string) geom.Rect {
	e.t.Helper()
	s := e.settle()
	area, found := s.Places[place]
	if !found {
		e.t.Fatalf("there is no %s among %v", place, s.Places)
	}
	return area
}

// drag presses the left button at the first point, passes through the rest, and lets go.
func (e *editor) drag(points ...geom.Point) {
	e.t.Helper()
	e.move(points[0])
	e.xdotool("mousedown", "1")
	e.await("the press", func(s scene.Scene) bool { return s.Held })
	for _, point := range points[1:] {
		e.move(point)
	}
	e.xdotool("mouseup", "1")
	e.await("the release", func(s scene.Scene) bool { return !s.Held })
}

func (e *editor) pause() {
	e.t.Helper()
	e.press("space")
	e.await("a pause", func(s scene.Scene) bool { return !s.Playing })
}

// emptyCanvas returns the point in the graph's middle part that is furthest from any node.
func (e *editor) emptyCanvas() (best geom.Point) {
	e.t.Helper()
	s, most := e.settle(), float32(-1)
	area := s.Places[scene.Graph]
	area = area.Inset(area.Width()/8, area.Height()/4)
	for y := area.Min.Y; y < area.Max.Y; y += 10 {
		for x := area.Min.X; x < area.Max.X; x += 10 {
			room := area.Width() + area.Height()
			for id := range documentIn(s).Nodes {
				box := s.Places[scene.Node(id)]
				room = min(room, geom.Pt(x, y).Distance(geom.Pt(min(max(x, box.Min.X), box.Max.X), min(max(y, box.Min.Y), box.Max.Y))))
			}
			if room > most {
				best, most = geom.Pt(x, y), room
			}
		}
	}
	return best
}

// pick chooses from the list of nodes that is opening, and returns the new node's id.
func (e *editor) pick(search, nodeType string) (id string) {
	e.t.Helper()
	e.await("the list of nodes", func(s scene.Scene) bool { return s.Popup })
	e.enter(search)
	e.await("a node of type "+nodeType, func(s scene.Scene) bool {
		for candidate, node := range documentIn(s).Nodes {
			if node.Type == nodeType {
				id = candidate
			}
		}
		return id != "" && !s.Popup
	})
	return id
}

// feed drags from an input to empty canvas, and picks a node for it.
func (e *editor) feed(id, input, search, nodeType string) string {
	e.t.Helper()
	e.press("ctrl+a", "f")
	from, to := e.find(scene.Socket(id, input)).Center(), e.emptyCanvas()
	e.drag(from, from.Add(to).Scale(0.5), to)
	return e.pick(search, nodeType)
}

// set selects a node, and types a number into the inspector.
func (e *editor) set(id, input, number string) *effect.Document {
	e.t.Helper()
	if _, shown := e.settle().Places[scene.Field(id, input)]; !shown {
		box := e.find(scene.Node(id))
		e.drag(geom.Pt(box.Center().X, box.Min.Y+box.Width()/20))
	}
	e.drag(e.find(scene.Field(id, input)).Center())
	e.await("the caret in "+input, func(s scene.Scene) bool { return s.Typing })
	e.enter(number)
	return e.awaitInput(id, input, number)
}
