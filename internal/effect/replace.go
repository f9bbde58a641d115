package effect

// Become is the edit that puts another document in place of the whole of this one.
func Become(label string, doc *Document) Edit {
	return Edit{label, func(d *Document) {
		*d = *doc
		d.Nodes = cloneMap(doc.Nodes)
	}}
}

// Reload takes what is on disk now as the saved document, in a step that can be undone.
func (h *History) Reload(doc *Document) {
	h.Do(Become("Reload", doc))
	h.steps[h.current].doc, h.saved = doc, doc // for its comments, even if they are all that changed
}

// Rewrite changes the document of every step in the same way. It adds no step, so it cannot be undone.
func (h *History) Rewrite(rewrite func(*Document) *Document) {
	for i := range h.steps {
		h.steps[i].doc = rewrite(h.steps[i].doc)
	}
	h.saved = rewrite(h.saved)
}

// MarkUnsaved records that no step is on disk.
func (h *History) MarkUnsaved() { h.saved = &Document{} }
