package instance

import (
	"unsafe"

	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sorting"
	w "mote/internal/wasmgen"
)

// Writing records is bound by memory. So one loop also claims and culls them, while it waits for its stores.

const recordBytes = unsafe.Sizeof(look.Record{})

// writerKind is all that the code of such a loop depends on.
type writerKind struct {
	varies string // see sim.Reading
	single bool   // all the lanes are of one instance
	culls  bool
}

// writing is what the loop reads and writes besides its lists.
type writing struct {
	culling sorting.Culling // first, where the loop finds it
	claims  *claim
}

// A browser has one thread, so all pools share these. They are few, and are never freed.
var (
	writers    = map[writerKind]w.Routine{}
	lastKind   writerKind
	lastWriter w.Routine
	written    writing
)

func writerOf(kind writerKind) w.Routine {
	if kind != lastKind {
		if _, built := writers[kind]; !built {
			writers[kind] = w.Build(kind.print)
		}
		lastKind, lastWriter = kind, writers[kind]
	}
	return lastWriter
}

// write is writePlainly, and may also sift the records.
func (l *looks) write(records []look.Record, first int, from *sim.Reading, slots []uint32) (unbounded bool) {
	kind := writerKind{from.Varies, len(l.slots) == 1, l.sorter != nil && len(from.Words) == look.RecordWords}
	writer := writerOf(kind)
	if writer == 0 {
		return l.writePlainly(records, first, from, slots)
	}
	written.claims = &l.claims[0]
	if kind.culls {
		l.sorter.BeginCulling(&written.culling, records[:first], len(slots))
	}
	unbounded = writer.Call(
		unsafe.Pointer(&records[first]), unsafe.Pointer(&from.Words[0]), unsafe.Pointer(&slots[0]), unsafe.Pointer(&written),
		len(slots), len(l.claims)-1, 0,
	) != 0
	if kind.culls {
		l.sorter.EndCulling(&written.culling, len(slots))
	}
	written = writing{} // so that it keeps no memory alive
	return unbounded
}

// writerPrinter writes the code of one kind of loop.
type writerPrinter struct {
	*w.Function
	writerKind
	records, slots, claims, lastSlot w.Value

	ports     []w.Value // the address of each column, or the vector of a word that never varies
	left      w.Value   // in each lane, how many lanes there are from it on
	unbounded w.Value   // a mask

	// These are of the present four lanes, or for a single instance of all.
	slot, firstMaterial w.Value
	own                 [w.Lanes]w.Value // the addresses of their claims
	low, high           [3]w.Value       // the bounds of a single instance, by axis
}

func (kind writerKind) print(f *w.Function, at [4]w.Value, numbers [3]w.Value) w.Value {
	p := writerPrinter{
		Function: f, writerKind: kind, records: at[0], slots: at[2], unbounded: f.Local(w.Vector),
		claims: f.Let(w.Word, w.Load.At(at[3], unsafe.Offsetof(written.claims))), lastSlot: f.Let(w.Vector, w.VSplat.Of(numbers[1])),
		left: f.Let(w.Vector, w.ISub.Of(w.VSplat.Of(numbers[0]), w.Words([w.Lanes]uint32{0, 1, 2, 3}))),
	}
	for i := range len(kind.varies) {
		port := w.Load.At(at[1], uintptr(i)*w.PointerBytes)
		if kind.varies[i] == 0 {
			p.ports = append(p.ports, f.Let(w.Vector, w.VLoadSplat.At(port, 0)))
		} else {
			p.ports = append(p.ports, f.Let(w.Word, port))
		}
	}
	if kind.single {
		p.findClaims(w.VLoadSplat.At(p.slots, 0))
		p.eachSide(func(side *w.Value, _ w.Op, offset uintptr) {
			*side = f.Let(w.Vector, w.VLoadSplat.At(p.own[0], offset))
		})
	}
	loop := func(cull func(words []w.Value)) {
		f.For(w.ShiftLeft.Of(numbers[0], w.Int(2)), w.VectorBytes, func(offset w.Value) { cull(p.fourLanes(offset)) })
	}
	if kind.culls {
		sorting.PrintCulling(f, at[3], loop)
	} else {
		loop(func([]w.Value) {})
	}
	if kind.single {
		p.eachSide(func(side *w.Value, widen w.Op, offset uintptr) {
			f.Update(*side, widen, w.Shuffle(*side, *side, [w.Lanes]byte{2, 3, 0, 1}))
			f.Update(*side, widen, w.Shuffle(*side, *side, [w.Lanes]byte{1, 0, 3, 2}))
			f.Store(w.Store, p.own[0], offset, w.Lane(*side, 0))
		})
	}
	return w.VAny.Of(p.unbounded)
}

// eachSide visits those of a single instance's bounds, with their places in its claim.
func (p *writerPrinter) eachSide(visit func(side *w.Value, widen w.Op, offset uintptr)) {
	var c claim
	for axis := range uintptr(len(c.low)) {
		visit(&p.low[axis], w.FMin, unsafe.Offsetof(c.low)+4*axis)
		visit(&p.high[axis], w.FMax, unsafe.Offsetof(c.high)+4*axis)
	}
}

func (p *writerPrinter) findClaims(slots w.Value) {
	var c claim
	p.slot = p.Let(w.Vector, w.IMin.Of(slots, p.lastSlot)) // a spare lane can hold anything
	for lane := range p.own {
		p.own[lane] = p.Let(w.Word, w.Add.Of(p.claims, w.Mul.Of(w.Lane(p.slot, lane), w.Int(int(unsafe.Sizeof(c))))))
	}
	p.firstMaterial = p.Let(w.Vector, w.Gather(func(lane int) w.Value {
		return w.Add.Of(p.own[lane], w.Int(int(unsafe.Offsetof(c.firstMaterial))))
	}))
}

// fourLanes writes their records, and returns the words of those. Spare lanes get no radius.
func (p *writerPrinter) fourLanes(offset w.Value) []w.Value {
	words := make([]w.Value, len(p.ports))
	for i, port := range p.ports {
		words[i] = port
		if p.varies[i] != 0 {
			words[i] = p.Let(w.Vector, w.VLoad.At(w.Add.Of(port, offset), 0))
		}
	}
	if !p.single {
		p.findClaims(w.VLoad.At(w.Add.Of(p.slots, offset), 0))
	}
	style := words[look.StyleWord]
	blended := w.IEqual.Of(w.IShiftRight.Of(style, w.Int(16)), w.Bits(look.Blended))
	toBatch := w.VAndNot.Of(w.IShiftLeft.Of(p.firstMaterial, w.Int(16)), blended)
	words[look.StyleWord] = p.Let(w.Vector, w.IAdd.Of(w.IAdd.Of(style, p.firstMaterial), toBatch))
	words[look.IDWord+1] = p.Let(w.Vector, w.IAdd.Of(words[look.IDWord+1], w.IMul.Of(p.slot, w.Bits(idSpread))))

	stride := uintptr(len(words)/look.RecordWords) * recordBytes
	var centers [w.Lanes]w.Value
	for word := 0; word < len(words); word += w.Lanes {
		rows := p.Transpose([w.Lanes]w.Value(words[word:]))
		for lane, row := range rows {
			p.Store(w.VStore, p.records, uintptr(lane)*stride+4*uintptr(word), row)
		}
		if word == 0 {
			centers = rows
		}
	}
	p.Update(p.records, w.Add, w.Int(w.Lanes*int(stride)))

	words[look.RadiusWord] = p.Let(w.Vector, w.VAnd.Of(words[look.RadiusWord], w.ILess.Of(w.Bits(0), p.left)))
	p.Update(p.left, w.ISub, w.Bits(w.Lanes))
	p.widenBounds(words, centers)
	return words
}

func (p *writerPrinter) widenBounds(words []w.Value, centers [w.Lanes]w.Value) {
	var c claim
	radius := words[look.RadiusWord]
	unbounded := p.Let(w.Vector, w.FLessEq.Of(w.Float(look.Unbounded), radius))
	p.Update(p.unbounded, w.VOr, unbounded)
	// A mask is a NaN, which widens nothing.
	radius = p.Let(w.Vector, w.VOr.Of(radius, w.VOr.Of(unbounded, w.FLessEq.Of(radius, w.Float(0)))))
	if p.single {
		for axis := range p.low {
			p.Update(p.low[axis], w.FMin, w.FSub.Of(words[axis], radius))
			p.Update(p.high[axis], w.FMax, w.FAdd.Of(words[axis], radius))
		}
		return
	}
	low, high := unsafe.Offsetof(c.low), unsafe.Offsetof(c.high)
	for lane, own := range p.own {
		i := byte(lane)
		center, reach := p.Let(w.Vector, centers[lane]), p.Let(w.Vector, w.Shuffle(radius, radius, [w.Lanes]byte{i, i, i, i}))
		p.Store(w.VStore, own, low, w.FMin.Of(w.VLoad.At(own, low), w.FSub.Of(center, reach)))
		p.Store(w.VStore, own, high, w.FMax.Of(w.VLoad.At(own, high), w.FAdd.Of(center, reach)))
	}
}
