package collider

// tree is a hierarchy of colliders' bounds, so that a particle is swept only against those near it.
type tree struct {
	members []*Collider // in no order
	nodes   []node      // depth first
	stale   bool        // the nodes must be built again
}

type node struct {
	box
	skip     int       // the first node that is not below it
	collider *Collider // nil unless it is a leaf
}

func (t *tree) add(c *Collider) { t.members, t.stale, c.tree = append(t.members, c), true, t }

func (t *tree) remove(c *Collider) { t.members, t.stale, c.tree = without(t.members, c), true, nil }

// refresh builds the nodes, if they are stale.
func (t *tree) refresh() {
	if !t.stale {
		return
	}
	clear(t.nodes)
	t.nodes, t.stale = t.nodes[:0], false
	if len(t.members) > 0 {
		t.build(t.members)
	}
}

func (t *tree) build(colliders []*Collider) box {
	at, bounds := len(t.nodes), colliders[0].bounds
	if len(colliders) == 1 {
		t.nodes = append(t.nodes, node{bounds, at + 1, colliders[0]})
		return bounds
	}
	t.nodes = append(t.nodes, node{})
	middle := split(colliders)
	bounds = t.build(colliders[:middle])
	bounds.include(t.build(colliders[middle:]))
	t.nodes[at] = node{box: bounds, skip: len(t.nodes)}
	return bounds
}

// split parts colliders at the middle of their longest side, and returns where the second part starts.
func split(colliders []*Collider) int {
	centers := emptyBox
	for _, c := range colliders {
		center := c.bounds.center()
		centers.include(box{center, center})
	}
	size, axis := centers.high.Sub(centers.low), 0
	for i := range size {
		if size[i] > size[axis] {
			axis = i
		}
	}
	middle, below := centers.center()[axis], 0
	for i, c := range colliders {
		if c.bounds.center()[axis] < middle {
			colliders[i], colliders[below] = colliders[below], c
			below++
		}
	}
	if below == 0 || below == len(colliders) {
		return len(colliders) / 2
	}
	return below
}

// search has a query try each collider whose bounds its path may enter.
func (t *tree) search(q *query) {
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if !n.overlaps(&q.bounds) {
			at = n.skip
			continue
		}
		if n.collider != nil {
			q.try(n.collider)
		}
		at++
	}
}
