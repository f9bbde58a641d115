package sweep

import (
	"errors"
	"math"

	"mote/internal/kernel"
)

// The name of the intrinsic Clip, and the number of its arguments.
const (
	ClipName = "sweepClip"
	ClipArgs = HierarchyArgs + 4
)

// A clip's table starts with three counts. One tree follows, which serves all poses, in depth-first order. A node is the offset
// of the first node that is not below it, its number of triangles, and where its box is in a pose. A leaf's triangles follow it,
// each as where its corners are in a pose. The poses come last, each with its vertices and then its boxes.
const (
	posesWord     = 0
	poseSizeWord  = 1
	firstPoseWord = 2
	clipHeadWords = 3
	clipNodeWords = 3
	boxWords      = 6
)

// Clip is an animated mesh made ready for sweeping. It is a kernel.Intrinsic, which shaders/compute/sweepClip.glsl follows.
//
// It holds poses at even times, and blends the two nearest. Within a step, each vertex runs straight from where it is at the
// step's start to where it is at the end. A blend of two boxes holds the same blend of their vertices, so no box is built while
// stepping.
type Clip struct {
	table *kernel.Table
	// Magnitude is the largest coordinate in any pose.
	Magnitude float64
	// Seamless says that it ends in the pose that it starts in.
	Seamless bool
}

// UnseenJump is the share of its size by which a mesh may jump as its clip loops, and still count as seamless.
const UnseenJump = 1e-3

// ClipPoseSize is about the most bytes that one pose of a mesh takes in a Clip.
func ClipPoseSize(vertices, triangles int) int { return 4 * (3*vertices + boxWords*triangles) }

func wordOf(n int) float32     { return math.Float32frombits(uint32(n)) }
func countOf(word float32) int { return int(math.Float32bits(word)) }

// NewClip builds a clip of at least two poses, which it asks for by number.
func NewClip(indices [][3]uint32, poses int, pose func(number int) [][3]float32) *Clip {
	first := pose(0)
	c, size := newTree(first, indices)
	start := len(c.table.Words)
	words := append(make([]float32, 0, start+poses*size), c.table.Words...)[:start+poses*size]
	words[posesWord], words[poseSizeWord], words[firstPoseWord] = wordOf(poses), wordOf(size), wordOf(start)
	c.table.Words = words
	for number := range poses {
		into := words[start+number*size:]
		for i, position := range pose(number) {
			copy(into[3*i:], position[:])
			c.Magnitude = max(c.Magnitude, float64(max(abs(position[0]), abs(position[1]), abs(position[2]))))
		}
		c.bound(clipHeadWords, into)
	}
	c.Seamless = true
	for i := range 3 * len(first) {
		c.Seamless = c.Seamless && float64(abs(words[start+i]-words[len(words)-size+i])) <= UnseenJump*c.Magnitude
	}
	return c
}

// newTree returns a clip that has its nodes and no poses yet, and the number of words in a pose.
func newTree(positions [][3]float32, indices [][3]uint32) (c *Clip, size int) {
	c = &Clip{table: &kernel.Table{Words: make([]float32, clipHeadWords)}}
	triangles := make([]triangle, len(indices))
	for i, index := range indices {
		triangles[i] = triangle{index: uint32(i), center: vec(positions[index[0]]).Add(positions[index[1]]).Add(positions[index[2]])}
	}
	return c, c.add(triangles, indices, 3*len(positions))
}

// add appends a node whose box is at a place in each pose, and those below it. It returns the place for the next box.
func (c *Clip) add(triangles []triangle, indices [][3]uint32, place int) int {
	t := c.table
	at := len(t.Words)
	t.Words = append(t.Words, 0, 0, wordOf(place))
	place += boxWords
	if len(triangles) <= leafSize {
		t.Words[at+1] = wordOf(len(triangles))
		for _, leaf := range triangles {
			for _, corner := range indices[leaf.index] {
				t.Words = append(t.Words, wordOf(3*int(corner)))
			}
		}
	} else {
		middle := split(triangles)
		place = c.add(triangles[middle:], indices, c.add(triangles[:middle], indices, place))
	}
	t.Words[at] = wordOf(len(t.Words))
	return place
}

// bound fills in a pose's boxes, for a node and those below it.
func (c *Clip) bound(node int, pose []float32) (low, high point) {
	words := c.table.Words
	low, high = pointOf(emptyBox.low), pointOf(emptyBox.high)
	at := node + clipNodeWords
	for end := at + 3*countOf(words[node+1]); at < end; at++ {
		corner := pointOf(vec(pose[countOf(words[at]):]))
		low, high = lowest(low, corner), highest(high, corner)
	}
	for ; at < countOf(words[node]); at = countOf(words[at]) {
		least, most := c.bound(at, pose)
		low, high = lowest(low, least), highest(high, most)
	}
	*(*[boxWords]float32)(pose[countOf(words[node+2]):]) = [boxWords]float32{low.x, low.y, low.z, high.x, high.y, high.z}
	return low, high
}

// ClipFromTable returns the clip whose Data is a table, for sweeping alone. It refuses a table in which a search could leave
// the nodes or the poses, or fail to end.
func ClipFromTable(table *kernel.Table) (*Clip, error) {
	if table == nil || len(table.Words) < clipHeadWords {
		return nil, errors.New("an animated mesh has no poses")
	}
	word := func(at uint64) uint64 { return uint64(math.Float32bits(table.Words[at])) }
	poses, size, start := word(posesWord), word(poseSizeWord), word(firstPoseWord)
	if poses < 2 || poses > 1<<24 || size < boxWords || start+poses*size != uint64(len(table.Words)) {
		return nil, errors.New("an animated mesh's poses do not fill their table")
	}
	misfit := errors.New("an animated mesh's hierarchy has a node that does not fit in its place")
	// ends holds where each node above the present one ends. The first stands for the whole tree.
	ends := []uint64{start}
	for at := uint64(clipHeadWords); at < start; {
		for ends[len(ends)-1] == at {
			ends = ends[:len(ends)-1]
		}
		end, next := word(at), at+clipNodeWords+3*word(at+1)
		if next > end || end > ends[len(ends)-1] || word(at+2)+boxWords > size {
			return nil, misfit
		}
		for at += clipNodeWords; at < next; at++ {
			if word(at)+3 > size {
				return nil, misfit
			}
		}
		ends = append(ends, end)
	}
	return &Clip{table: table}, nil
}

// Name implements kernel.Intrinsic.
func (c *Clip) Name() string { return ClipName }

// Data implements kernel.Intrinsic.
func (c *Clip) Data() *kernel.Table { return c.table }

// Results implements kernel.Intrinsic. After those of a Hierarchy come the surface's velocity and the acceleration that keeps
// the ball on it, with the path's duration as the unit of time.
func (c *Clip) Results() int { return 13 }

// Call implements kernel.Intrinsic. After the arguments of a Hierarchy come the shares of the clip at the step's start and at its
// end, and the phases of the step at which the path starts and ends.
func (c *Clip) Call(args, results [][]float32) {
	for i := range args[0] {
		w := pathOf(args, i)
		step := stride{from: c.moment(args[12][i]), to: c.moment(args[13][i]), phase: args[14][i], span: args[15][i] - args[14][i]}
		hit, velocity, acceleration := c.sweep(&w, &step)
		for j, x := range [...]float32{
			hit.when, hit.normal.x, hit.normal.y, hit.normal.z, hit.gap, hit.touches, hit.side,
			velocity.x, velocity.y, velocity.z, acceleration.x, acceleration.y, acceleration.z,
		} {
			results[j][i] = x
		}
	}
}

// moment is a time in a clip: a blend of two poses.
type moment struct {
	before, after []float32
	share         float32
}

func (c *Clip) moment(share float32) moment {
	words := c.table.Words
	last, size := countOf(words[posesWord])-1, countOf(words[poseSizeWord])
	place := float32(saturate(share) * float32(last))
	number := min(int(place), last-1)
	before := words[countOf(words[firstPoseWord])+number*size:]
	return moment{before, before[size:], place - float32(number)}
}

func (m *moment) point(at int) point {
	before, after := pointOf(vec(m.before[at:])), pointOf(vec(m.after[at:]))
	return addScaled(before, after.sub(before), m.share)
}

// Vertex returns where one of the mesh's vertices is at a share of the clip.
func (c *Clip) Vertex(share float32, vertex uint32) [3]float32 {
	m := c.moment(share)
	return m.point(3 * int(vertex)).array()
}

// stride is what a clip does in one step, and the part of that step that a path takes.
type stride struct {
	from, to    moment
	phase, span float32
}

func lowest(a, b point) point  { return point{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func highest(a, b point) point { return point{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }
func atMost(a, b point) bool   { return a.x <= b.x && a.y <= b.y && a.z <= b.z }

func (c *Clip) sweep(w *path, step *stride) (best contact, velocity, acceleration point) {
	reach := addScaled(point{w.reach, w.reach, w.reach}, point{abs(w.bend.x), abs(w.bend.y), abs(w.bend.z)}, 0.25)
	low, high := w.from.sub(reach).add(lowest(w.move, point{})), w.from.add(reach).add(highest(w.move, point{}))
	from, move, margin := w.from.array(), w.move.array(), reach.array()
	words, met := c.table.Words, movingTriangle{}
	best = contact{when: never, order: never}
	for at, end := clipHeadWords, countOf(words[firstPoseWord]); at < end; {
		place := countOf(words[at+2])
		least := lowest(step.from.point(place), step.to.point(place))
		most := highest(step.from.point(place+3), step.to.point(place+3))
		if !atMost(least, high) || !atMost(low, most) ||
			!crosses(&[nodeWords]float32{least.x, least.y, least.z, most.x, most.y, most.z}, &from, &move, &margin, best.order) {
			at = countOf(words[at])
			continue
		}
		count := countOf(words[at+1])
		at += clipNodeWords
		for range count {
			var t movingTriangle
			least, most = pointOf(emptyBox.low), pointOf(emptyBox.high)
			for i := range 3 {
				first, last := step.from.point(countOf(words[at+i])), step.to.point(countOf(words[at+i]))
				least, most = lowest(least, lowest(first, last)), highest(most, highest(first, last))
				t.corners[i], t.moves[i] = addScaled(first, last.sub(first), step.phase), scaled(last.sub(first), step.span)
			}
			at += 3
			if !atMost(least, high) || !atMost(low, most) {
				continue
			}
			if hit, ok := t.meet(w, best.order); ok {
				best, met = hit, t
			}
		}
	}
	if best.order != never {
		velocity, acceleration = met.finish(w, &best)
	}
	return best, velocity, acceleration
}
