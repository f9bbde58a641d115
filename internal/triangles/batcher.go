package triangles

import "slices"

// tilesAcross is the side of the grid, over the picture, by which pieces are known to be apart.
const tilesAcross = 32

// batcher gathers pieces into few batches. It takes them in the order of drawing, and lets one join an earlier batch if
// that leaves the picture the same: if all that it then passes is elsewhere in the picture, or if both only add light.
type batcher struct {
	groups          []group
	pieces, ordered []queued
	// solids is the number of groups that write depth, or -1 while those are being added. They can go in any order.
	solids int32
	tiles  [tilesAcross][tilesAcross]tile
}

// group is a batch whose triangles are yet to be made.
type group struct {
	State
	first, count int32
}

type queued struct {
	record, part, group int32
	solid               bool
}

// tile has the last blended group that draws there, and the last that covers something there, counted from the first.
type tile struct{ drawn, covered int32 }

// span is a rectangle of tiles, with its ends.
type span struct{ left, right, bottom, top int }

func (b *batcher) reset() {
	clear(b.groups) // their pages may be unloaded
	b.groups, b.pieces, b.solids = b.groups[:0], b.pieces[:0], -1
	clear(b.tiles[:])
}

func (b *batcher) endSolids() { b.solids = int32(len(b.groups)) }

// add takes a piece, and a ball that holds it.
func (b *batcher) add(piece queued, state State, v *view, center vec, radius float32) {
	switch last := int32(len(b.groups)) - 1; {
	case b.solids < 0:
		piece.group = b.join(0, state)
	case last < b.solids || last == b.solids && b.groups[last].takes(state):
		// While there is one blended group, the tiles are right as they are.
		piece.group = b.join(b.solids, state)
	default:
		at, covers := v.tilesOf(center, radius), state.Blend != Additive
		piece.group = b.join(b.solids+b.lastBelow(at, covers), state)
		b.mark(at, piece.group-b.solids, covers)
	}
	b.pieces = append(b.pieces, piece)
}

// takes lets additive triangles share a batch with premultiplied ones: with no alpha, both blends give the same.
func (g *group) takes(s State) bool {
	blends := g.Blend == s.Blend || min(g.Blend, s.Blend) == Premultiplied && max(g.Blend, s.Blend) == Additive
	return g.Page == s.Page && g.Material == s.Material && blends && g.Lighting == s.Lighting && g.Gloss == s.Gloss
}

// join finds or starts a group, no earlier than the given one.
func (b *batcher) join(index int32, state State) int32 {
	for int(index) < len(b.groups) && !b.groups[index].takes(state) {
		index++
	}
	if int(index) == len(b.groups) {
		b.groups = append(b.groups, group{State: state})
	}
	g := &b.groups[index]
	g.Blend = min(g.Blend, state.Blend)
	g.count++
	return index
}

// lastBelow is the last blended group that a piece has to be drawn over.
func (b *batcher) lastBelow(at span, covers bool) (last int32) {
	for y := at.bottom; y <= at.top; y++ {
		for _, t := range b.tiles[y][at.left : at.right+1] {
			last = max(last, t.covered)
			if covers {
				last = max(last, t.drawn)
			}
		}
	}
	return last
}

func (b *batcher) mark(at span, group int32, covers bool) {
	for y := at.bottom; y <= at.top && group > 0; y++ {
		for x := at.left; x <= at.right; x++ {
			t := &b.tiles[y][x]
			t.drawn = max(t.drawn, group)
			if covers {
				t.covered = group
			}
		}
	}
}

// inOrder returns the pieces group by group, and gives each group its first.
func (b *batcher) inOrder() []queued {
	if len(b.groups) < 2 {
		return b.pieces
	}
	end := int32(0)
	for i := range b.groups {
		end += b.groups[i].count
		b.groups[i].first = end
	}
	b.ordered = slices.Grow(b.ordered[:0], len(b.pieces))[:len(b.pieces)]
	for _, piece := range slices.Backward(b.pieces) {
		g := &b.groups[piece.group]
		g.first--
		b.ordered[g.first] = piece
	}
	return b.ordered
}

// tilesOf returns those that a ball may touch.
func (v *view) tilesOf(center vec, radius float32) span {
	f, depth := &v.frustum, v.depth(center)
	radius += v.metresPerPixel(center) // for what is widened
	nearest, farthest := depth-radius, depth+radius
	if !v.orthographic && !(nearest > 0) {
		return span{0, tilesAcross - 1, 0, tilesAcross - 1}
	}
	ends := func(offset, halfSize, spread float32) (low, high int) {
		near, far := 0.5/(halfSize+nearest*spread), 0.5/(halfSize+farthest*spread)
		tileAt := func(share float32) int { return min(int(saturate(share+0.5)*tilesAcross), tilesAcross-1) }
		a, b := offset-radius, offset+radius
		low = min(tileAt(a*near), tileAt(a*far))
		return low, max(tileAt(b*near), tileAt(b*far), low)
	}
	var s span
	s.left, s.right = ends(center.sub(v.eye).dot(v.right), f.HalfSize[0], f.Spread[0])
	s.bottom, s.top = ends(center.sub(v.eye).dot(v.up), f.HalfSize[1], f.Spread[1])
	return s
}
