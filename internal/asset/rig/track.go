package rig

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/kernel"
)

const (
	// Tolerance is how far a Track may put a vertex from its exact place, as a share of the model's longest side.
	// It is 0.1 mm for a figure of 2 m.
	Tolerance = 5e-5
	// JointWords is the size of a joint in a Track's row: the images of X, Y and Z, and then of the origin.
	JointWords = 12
	// A track of more words than roomyTrack is made coarser, and one that needs more than largestTrack is refused.
	roomyTrack, largestTrack = 1 << 22, 1 << 24
)

// Track is a clip as rows of poses, between which every number runs in a straight line. There is a row at every key,
// and enough rows between them to keep within Tolerance.
type Track struct {
	// Times holds each row's time, from 0 to the clip's duration. There are at least two. Two equal times are a jump,
	// and the later row holds at that moment.
	Times []float32
	// Poses has Width words a row: JointWords for each joint, and then each of Pose.Weights if Morphs is set.
	Poses         *kernel.Table
	Width, Joints int
	Morphs        bool
	// Spans has a row for each of Times but the last: its time, the inverse of the time to the next or 0, and its number.
	Spans kernel.Rows
}

type trackKey struct {
	clip *Clip
	bone int
}

// Track tabulates all the joints through a clip, or at rest for a nil one. The result is kept, and must not be changed.
func (r *Rig) Track(clip *Clip) (*Track, error) { return r.track(trackKey{clip, None}) }

// BoneTrack is Track with one joint, which is a bone's own frame.
func (r *Rig) BoneTrack(clip *Clip, bone int) (*Track, error) { return r.track(trackKey{clip, bone}) }

func (r *Rig) track(key trackKey) (*Track, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if track := r.tracks[key]; track != nil {
		return track, nil
	}
	t := r.newTabulator(key)
	keys := keyTimes(key.clip)
	if 2*len(keys)*t.Width > largestTrack {
		return nil, errors.New("the clip has too many keys for so many bones; export it in shorter parts")
	}
	t.room = max(roomyTrack, 2*len(keys)*t.Width)
	for !t.tabulate(keys) {
		t.tolerance *= 4
	}
	if slices.ContainsFunc(t.Poses.Words, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }) {
		return nil, errors.New("the pose is not finite")
	}
	if r.tracks == nil {
		r.tracks = map[trackKey]*Track{}
	}
	track := t.Track
	track.Spans = spansOf(track.Times)
	r.tracks[key] = &track
	return &track, nil
}

func keyTimes(clip *Clip) []float32 {
	times := []float32{0}
	if clip == nil {
		return times
	}
	seen := map[*float32]bool{} // channels usually share their times
	for _, channel := range clip.Channels {
		if !seen[&channel.Times[0]] {
			times, seen[&channel.Times[0]] = append(times, channel.Times...), true
		}
	}
	times = slices.DeleteFunc(append(times, float32(clip.Duration)), func(t float32) bool { return t < 0 })
	slices.Sort(times)
	return slices.Compact(times)
}

func spansOf(times []float32) kernel.Rows {
	rows := kernel.Rows{Width: 3, Table: &kernel.Table{}}
	for i, start := range times[:len(times)-1] {
		pace := float32(0)
		if times[i+1] > start {
			pace = min(1/(times[i+1]-start), math.MaxFloat32)
		}
		rows.Table.Words = append(rows.Table.Words, start, pace, float32(i))
	}
	return rows
}

// tabulator makes one Track.
type tabulator struct {
	Track
	rig       *Rig
	clip      *Clip
	joints    []Joint
	boxes     []box     // of the vertices that each joint moves
	reaches   []float64 // the farthest that each morph target moves a vertex
	tolerance float64
	room      int // in words
}

type box struct {
	low, high mgl64.Vec3
	filled    bool
}

func (b *box) include(p mgl64.Vec3) {
	if !b.filled {
		*b = box{p, p, true}
	}
	for axis, x := range p {
		b.low[axis], b.high[axis] = min(b.low[axis], x), max(b.high[axis], x)
	}
}

func (r *Rig) newTabulator(key trackKey) *tabulator {
	t := &tabulator{rig: r, clip: key.clip, joints: r.Joints, boxes: make([]box, len(r.Joints))}
	t.reaches = make([]float64, len(r.Morphs))
	rest := r.Pose(nil, 0)
	var whole box
	for i := range r.Vertices {
		v, blend := &r.Vertices[i], r.Blend(rest, i)
		whole.include(blend.Mul4x1(widen(v.Position).Vec4(1)).Vec3())
		for _, influence := range r.InfluencesOf(v) {
			t.boxes[influence.Joint].include(widen(v.Position))
		}
		for _, shift := range r.ShiftsOf(v) {
			t.reaches[shift.Morph] = max(t.reaches[shift.Morph], blend.Mul4x1(widen(shift.Position).Vec4(0)).Len())
		}
	}
	size := whole.high.Sub(whole.low)
	side := max(size[0], size[1], size[2], 1e-6)
	t.tolerance, t.Morphs = Tolerance*side, key.clip != nil && key.clip.Morphs()
	if key.bone != None {
		// What follows a bone may stand some way from it.
		reach := mgl64.Vec3{1, 1, 1}.Mul(side / 4 / max(mgl64.ExtractMaxScale(rest.Bones[key.bone]), 1e-6))
		t.joints, t.boxes, t.Morphs = []Joint{{key.bone, mgl64.Ident4()}}, []box{{reach.Mul(-1), reach, true}}, false
	}
	if !t.Morphs {
		t.reaches = nil
	}
	t.Joints, t.Width = len(t.joints), JointWords*len(t.joints)+len(t.reaches)
	return t
}

// sample is an exact row.
type sample struct {
	time float32
	row  []float64
}

func (t *tabulator) rowAt(seconds float64) []float64 {
	pose, row := t.rig.poseOf(t.joints, t.clip, seconds), make([]float64, 0, t.Width)
	for _, m := range pose.Joints {
		row = appendJoint(row, m)
	}
	return append(row, pose.Weights[:len(t.reaches)]...)
}

func appendJoint(row []float64, m mgl64.Mat4) []float64 {
	return append(row, m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14])
}

func (t *tabulator) between(a, b sample) sample {
	time := a.time + (b.time-a.time)/2
	return sample{time, t.rowAt(float64(time))}
}

// tabulate reports whether the rows fit in the room.
func (t *tabulator) tabulate(keys []float32) bool {
	t.Times, t.Poses = nil, &kernel.Table{}
	from := sample{0, t.rowAt(0)}
	t.add(from)
	for _, key := range keys[1:] {
		arriving, leaving := sample{key, t.rowAt(math.Nextafter(float64(key), 0))}, sample{key, t.rowAt(float64(key))}
		jumps := t.strays(arriving.row, arriving.row, 0, leaving.row)
		if !jumps {
			arriving = leaving
		}
		t.fill(from, t.between(from, arriving), arriving)
		if jumps {
			t.add(leaving)
		}
		from = leaving
	}
	if len(t.Times) == 1 {
		t.add(from)
	}
	return len(t.Poses.Words) <= t.room
}

// fill adds the rows after from, up to and with to. It tries the quarters too, since an S crosses its chord in the middle.
func (t *tabulator) fill(from, middle, to sample) {
	if middle.time > from.time && middle.time < to.time && len(t.Poses.Words) <= t.room {
		early, late := t.between(from, middle), t.between(middle, to)
		if slices.ContainsFunc([]sample{early, middle, late}, func(s sample) bool {
			return t.strays(from.row, to.row, float64(s.time-from.time)/float64(to.time-from.time), s.row)
		}) {
			t.fill(from, early, middle)
			t.fill(middle, late, to)
			return
		}
	}
	t.add(to)
}

func (t *tabulator) add(s sample) {
	t.Times = append(t.Times, s.time)
	for _, x := range s.row {
		t.Poses.Words = append(t.Poses.Words, float32(x))
	}
}

// strays reports whether a blend of two rows may put some vertex too far from where an exact row puts it.
func (t *tabulator) strays(from, to []float64, share float64, exact []float64) bool {
	miss := func(word int) float64 { return from[word] + (to[word]-from[word])*share - exact[word] }
	ofMorphs, ofJoints := 0.0, 0.0
	for i, reach := range t.reaches {
		ofMorphs += math.Abs(miss(JointWords*t.Joints+i)) * reach
	}
	for joint, b := range t.boxes {
		if !b.filled {
			continue
		}
		var worst mgl64.Vec3
		for axis := range worst {
			centre, spread := miss(JointWords*joint+9+axis), 0.0
			for column := range 3 {
				slope := miss(JointWords*joint + 3*column + axis)
				centre += slope * (b.low[column] + b.high[column]) / 2
				spread += math.Abs(slope) * (b.high[column] - b.low[column]) / 2
			}
			worst[axis] = math.Abs(centre) + spread
		}
		ofJoints = max(ofJoints, worst.Len())
	}
	// The worst moment may lie a little off those that are tried.
	const margin = 0.9
	return ofMorphs+ofJoints > margin*t.tolerance
}
