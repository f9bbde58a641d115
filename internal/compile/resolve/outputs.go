package resolve

// Output returns what a link to one of the node's outputs is bound to. For a group node that lies inside it, and may be nil.
func (n *Node) Output(index int) *Binding {
	if n.inner != nil {
		return n.exports[index]
	}
	return &Binding{Links: []Link{{n, index}}, Space: n.Space}
}

// Inside returns a group node's own copy of its group's nodes. It returns nil for any other node, and for nil.
func (n *Node) Inside() *Namespace {
	if n == nil {
		return nil
	}
	return n.inner
}
