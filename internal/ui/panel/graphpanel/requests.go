package graphpanel

// FrameSelection glides the view to the selected nodes.
func (gp *Panel) FrameSelection() { gp.nav.frameSelection() }

// Rename selects a node, and asks for its new name.
func (gp *Panel) Rename(id string) {
	gp.model.Canvas.Select(id)
	if gp.Selection.soleID() == id {
		gp.Selection.renameNode()
	}
}
