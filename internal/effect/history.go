package effect

// History holds a document and the ones before and after it. Documents share their untouched nodes,
// so a step is kept whole and no edit needs an inverse.
type History struct {
	steps   []step // the first is the document as opened
	current int
	saved   *Document
	open    bool // the current step is a gesture that is still going on

	inside       string    // the group that edits go to
	viewed, view *Document // a document, and the graph being edited in it
}

type step struct {
	doc   *Document
	label string
}

// NewHistory starts at doc, which counts as saved.
func NewHistory(doc *Document) *History {
	return &History{steps: []step{{doc: doc}}, saved: doc}
}

// Document returns the current document, which must not be changed.
func (h *History) Document() *Document { return h.steps[h.current].doc }

// Do applies an edit as a step of its own. One that changes nothing leaves no step.
func (h *History) Do(edit Edit) {
	h.EndGesture()
	h.Continue(edit)
	h.EndGesture()
}

// Continue applies an edit as part of a gesture, such as a drag: all edits until EndGesture are one step.
func (h *History) Continue(edit Edit) {
	doc := edit.Apply(h.Graph()).Leave()
	switch {
	case doc.Equal(h.Document()):
	case h.open:
		h.steps[h.current] = step{doc, edit.Label}
	default:
		h.current++
		h.steps, h.open = append(h.steps[:h.current], step{doc, edit.Label}), true
	}
}

// EndGesture closes the step that Continue began. A gesture that ends where it began leaves none.
func (h *History) EndGesture() {
	if h.open && h.Document().Equal(h.steps[h.current-1].doc) {
		h.CancelGesture()
	}
	h.open = false
}

// CancelGesture takes back the step that Continue began, and leaves nothing to redo.
func (h *History) CancelGesture() {
	if h.open {
		h.steps, h.open = h.steps[:h.current], false
		h.current--
	}
}

// UndoLabel names the step that Undo would take back, and reports whether there is one.
func (h *History) UndoLabel() (string, bool) { return h.steps[h.current].label, h.current > 0 }

// RedoLabel names the step that Redo would repeat, and reports whether there is one.
func (h *History) RedoLabel() (string, bool) {
	if h.current+1 == len(h.steps) {
		return "", false
	}
	return h.steps[h.current+1].label, true
}

// Undo goes back a step, if there is one.
func (h *History) Undo() {
	h.EndGesture()
	h.current = max(h.current-1, 0)
}

// Redo goes forward a step, if there is one.
func (h *History) Redo() {
	h.EndGesture()
	h.current = min(h.current+1, len(h.steps)-1)
}

// MarkSaved records that the current document is the one on disk.
func (h *History) MarkSaved() {
	h.EndGesture()
	h.saved = h.Document()
}

// Dirty reports whether the current document differs from the one on disk.
func (h *History) Dirty() bool { return !h.Document().Equal(h.saved) }
