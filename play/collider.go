package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"mote/internal/collider"
	"mote/internal/instance"
)

// ErrRemoved is the error for using a collider that has been removed, or that was never added to that world.
var ErrRemoved = errors.New("the collider has been removed, or is not of this world")

// Collider is a handle to a surface that particles hit wherever an effect uses the node shape.world. The surface is hit
// from either side, so a box is an obstacle from outside and a room from within.
//
// The handle is small, can be compared, and stays safe to use after [Collider.Remove]. The zero value is one that is removed.
type Collider struct {
	world *World
	id    ID
}

// Layers is a set of up to 32 layers, with a bit for each. What they mean is up to the game.
type Layers uint32

// colliders are those of one world.
type colliders struct {
	set  collider.Set
	byID map[ID]*collider.Collider
	// vertices is room for converting those of a mesh that bends.
	vertices []Vec3
}

// largestCollider is in metres. It keeps the squares of lengths finite.
const largestCollider = 1e9

// AddPlane adds an endless plane through the transform's origin. The normal is the way that it faces before the transform.
func (w *World) AddPlane(transform Transform, normal Vec3) (Collider, error) {
	if err := checkFinite("the plane's normal", normal[:]...); err != nil {
		return Collider{}, err
	}
	if normal == (Vec3{}) {
		return Collider{}, errors.New("the plane's normal cannot be zero")
	}
	return w.addCollider(&transform, collider.Plane(w.space.in(normal)))
}

// AddSphere adds a sphere round the transform's origin.
func (w *World) AddSphere(transform Transform, radius float32) (Collider, error) {
	if err := w.checkLengths("the sphere's radius", radius); err != nil {
		return Collider{}, err
	}
	if radius <= 0 {
		return Collider{}, fmt.Errorf("the sphere's radius is %v, and must be above 0", radius)
	}
	return w.addCollider(&transform, collider.Sphere(float64(radius)/w.space.unitsPerMeter))
}

// AddBox adds a box round the transform's origin. The size is the full length of each side, one of which may be 0.
func (w *World) AddBox(transform Transform, size Vec3) (Collider, error) {
	if err := w.checkLengths("the box's size", size[:]...); err != nil {
		return Collider{}, err
	}
	if min(size[0], size[1], size[2]) < 0 {
		return Collider{}, fmt.Errorf("the box's size is %v, and no side can be negative", size)
	}
	shape, err := collider.Box(w.space.in(size))
	if err != nil {
		return Collider{}, err
	}
	return w.addCollider(&transform, shape)
}

// AddMesh adds a copy of some triangles, each of which is three indices into the positions. They need not close a solid.
// The time that it takes grows with their number, so add a level's meshes while it loads.
func (w *World) AddMesh(transform Transform, positions []Vec3, indices []uint32) (Collider, error) {
	if len(indices) == 0 || len(indices)%3 != 0 {
		return Collider{}, fmt.Errorf("the mesh has %d indices, and needs three for each of one or more triangles", len(indices))
	}
	converted, err := w.convertPositions(nil, positions)
	if err != nil {
		return Collider{}, err
	}
	// A change of hand would otherwise turn each triangle's front into its back.
	corners := [3]int{0, 1, 2}
	if w.space.toMote.Det() < 0 {
		corners = [3]int{0, 2, 1}
	}
	triangles := make([][3]uint32, len(indices)/3)
	for i, index := range indices {
		if uint64(index) >= uint64(len(positions)) {
			return Collider{}, fmt.Errorf("the mesh's index %d is %d, but it has only %d positions", i, index, len(positions))
		}
		triangles[i/3][corners[i%3]] = index
	}
	shape, err := collider.Mesh(converted, triangles)
	if err != nil {
		return Collider{}, err
	}
	return w.addCollider(&transform, shape)
}

// convertPositions checks a mesh's positions, and returns them in Mote's coordinates. It uses the room if that is enough.
func (w *World) convertPositions(room, positions []Vec3) ([]Vec3, error) {
	converted, most := slices.Grow(room[:0], len(positions)), largestCollider*w.space.unitsPerMeter
	for i, p := range positions {
		// A character's are checked in every frame, so only one that looks wrong is asked why.
		if !(math.Abs(float64(p[0]))+math.Abs(float64(p[1]))+math.Abs(float64(p[2])) < most) {
			if err := w.checkLengths("it", positions[i][:]...); err != nil {
				return nil, fmt.Errorf("the mesh's position %d: %w", i, err)
			}
		}
		if !w.space.same {
			p = instance.Narrow(w.space.in(p))
		}
		converted = append(converted, p)
	}
	return converted, nil
}

func (w *World) checkLengths(what string, lengths ...float32) error {
	var tooLong error
	for _, x := range lengths {
		if most := largestCollider * w.space.unitsPerMeter; math.Abs(float64(x)) > most {
			tooLong = fmt.Errorf("%s holds %v, and a collider may reach at most %v", what, x, most)
		}
	}
	return cmp.Or(checkFinite(what, lengths...), tooLong)
}

func (w *World) addCollider(transform *Transform, shape collider.Shape) (Collider, error) {
	if w.stepper == nil {
		return Collider{}, ErrClosed
	}
	pose, err := w.space.pose(transform)
	if err != nil {
		return Collider{}, err
	}
	if w.colliders.byID == nil {
		w.colliders.byID = map[ID]*collider.Collider{}
	}
	id := NewID()
	w.colliders.byID[id] = w.colliders.set.Add(shape, pose)
	return Collider{w, id}, nil
}

// moveColliders starts their glides over an update.
func (w *World) moveColliders(seconds float64) {
	lookBack := 0.0
	for _, e := range w.effects {
		lookBack = max(lookBack, e.pool.LongestWait())
	}
	w.colliders.set.Advance(seconds, lookBack)
}

// Collider returns the handle that has an ID.
func (w *World) Collider(id ID) Collider { return Collider{w, id} }

// ID returns the number that [World.Collider] takes.
func (c Collider) ID() ID { return c.id }

func (c Collider) find() (*collider.Collider, error) {
	if c.world == nil || c.world.colliders.byID[c.id] == nil {
		return nil, ErrRemoved
	}
	return c.world.colliders.byID[c.id], nil
}

// Alive reports whether the collider has yet to be removed.
func (c Collider) Alive() bool {
	_, err := c.find()
	return err == nil
}

// Move has the collider glide to a new place over the next update. It pushes the particles in its way, hands its velocity on
// to them, and carries those that rest on it. Before the collider's first update, a move takes effect at once.
func (c Collider) Move(transform Transform) error { return c.move(&transform, false) }

// Teleport puts the collider in a new place at once, and touches nothing on the way.
func (c Collider) Teleport(transform Transform) error { return c.move(&transform, true) }

func (c Collider) move(transform *Transform, teleport bool) error {
	found, err := c.find()
	if err != nil {
		return err
	}
	pose, err := c.world.space.pose(transform)
	if err == nil {
		found.Move(pose, teleport)
	}
	return err
}

// MoveVertices has a mesh's vertices glide to new places over the next update, on top of any [Collider.Move]. It takes as many
// positions as [World.AddMesh] did, before the transform, and copies them. Give it a character's skinned vertices in each frame,
// and the limbs push particles. Before the collider's first update, it takes effect at once.
func (c Collider) MoveVertices(positions []Vec3) error { return c.bend(positions, false) }

// TeleportVertices puts a mesh's vertices in new places at once, and touches nothing on the way.
func (c Collider) TeleportVertices(positions []Vec3) error { return c.bend(positions, true) }

func (c Collider) bend(positions []Vec3, teleport bool) error {
	found, err := c.find()
	if err != nil {
		return err
	}
	converted, err := c.world.convertPositions(c.world.colliders.vertices, positions)
	if err != nil {
		return err
	}
	c.world.colliders.vertices = converted
	return found.Bend(converted, teleport)
}

// SetLayers says which layers the collider is on, for [Instance.Ignore]. A new collider is on none.
func (c Collider) SetLayers(layers Layers) error {
	found, err := c.find()
	if err == nil {
		found.Layers = uint32(layers)
	}
	return err
}

// Remove takes the collider out of the world. What rested on it falls.
func (c Collider) Remove() error {
	found, err := c.find()
	if err == nil {
		found.Remove()
		delete(c.world.colliders.byID, c.id)
	}
	return err
}

// Ignore has the instance's particles pass through every collider that is on any of these layers, such as the one who fired
// a shot. It replaces the layers of an earlier call.
func (i Instance) Ignore(layers Layers) error {
	return i.change(func(in *instance.Instance) { in.Ignore(uint32(layers)) })
}
