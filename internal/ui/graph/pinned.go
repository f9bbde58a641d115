package graph

import "mote/internal/effect"

// Pinned returns the graph being edited, with every node at the place where it is shown.
func (c *Canvas) Pinned() *effect.Document { return c.pin().Apply(c.history.Document()) }
