// Package scene is what the editor tells a test in another process about its window.
package scene

import "mote/internal/ui/geom"

// Variable is set in the editor's environment to have it print a Scene, as a line of JSON, whenever that changes.
const Variable = "MOTE_PRINT_SCENES"

// Scene is the state of the editor after an update. Places are in the window's coordinates.
type Scene struct {
	Title    string
	Dialog   string // its title; "" if none is open
	Document string // as it would be saved
	Problems int
	Playing  bool
	Frame    int
	Typing   bool // in a field
	Popup    bool
	Held     bool // a mouse button is down
	Still    bool // nothing is gliding to another place
	Pointer  geom.Point
	Places   map[string]geom.Rect
}

// The dialogs that have no title.
const (
	StartScreen = "start screen"
	Recovery    = "recovery"
)

// The places that are always there.
const (
	Graph = "graph"
	Ruler = "ruler"
)

// Node names the place of a node in the graph.
func Node(id string) string { return "node " + id }

// Socket names the place of an input's socket.
func Socket(id, input string) string { return "socket " + id + "." + input }

// Field names the place of an input's first field in the inspector.
func Field(id, input string) string { return "field " + id + "." + input }

// Bar names the place of an emitter's bar in the timeline, from its start to its stop.
func Bar(emitter string) string { return "bar " + emitter }

// MenuEntry names the place of an entry in the menu of an input, as that was last shown.
func MenuEntry(label string) string { return "entry " + label }
