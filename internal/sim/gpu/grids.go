package gpu

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/kernel"
	"mote/internal/shaders"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
)

// The grids in which particles find their neighbours lie in the buffer of tables, so they take no storage block of their own.
// Each has a header among the tables. Behind all tables come its cells, a counter of the entries taken, and its entries.
//
// The cells are a hash table with open addressing, so a cell's population is exact. An entry is a copy of a particle's
// position, velocity and id. A cell's entries lie together in no order, which no result depends on.
//
// A grid with an exact nearest ends with a node for each entry, and those of a crowded cell form a binary tree. A node stands
// for one spot, and names the two entries that the spot offers. It also has a box round all below it, and links to two halves,
// which the next bit of a spot chooses between. Whichever entry comes first takes a link, and no result depends on that either.

// grid is a neighbor.Grid as the GPU builds it.
type grid struct {
	neighbor.Grid
	typeIndex int
	header    int
	filing    *program
}

// cellsFor leaves a third of the hash table free, even if each particle has a cell to itself.
func cellsFor(slots int) int { return slots + slots/2 + 1 }

func cellWordsFor(slots int) int { return cellsFor(slots)*shaders.CellWords + 1 }

func wordsBeforeNodes(slots int) int { return cellWordsFor(slots) + slots*shaders.EntryWords }

func (g grid) wordsFor(slots int) int {
	if g.ExactNearest {
		return wordsBeforeNodes(slots) + slots*shaders.NodeWords
	}
	return wordsBeforeNodes(slots)
}

func (g grid) passes() int {
	if g.ExactNearest {
		return shaders.FilingPasses
	}
	return shaders.FilingPasses - 1
}

// placeGrids comes before any search is printed, and has each read its grid's header in place of its own data.
func (b *blueprint) placeGrids() {
	headers := map[neighbor.Grid]*kernel.Table{}
	for _, g := range b.plan.Grids() {
		typeIndex := b.plan.Searched(g)
		if typeIndex >= 0 {
			headers[g] = &kernel.Table{Words: make([]float32, shaders.GridWords)}
			b.grids = append(b.grids, grid{g, typeIndex, b.tables.Place(headers[g]), b.printFiling(typeIndex)})
		}
	}
	b.tables.StandIn = func(intrinsic kernel.Intrinsic) *kernel.Table {
		if search, ok := intrinsic.(*neighbor.Search); ok {
			return headers[search.Grid]
		}
		return nil
	}
}

func (b *blueprint) printFiling(typeIndex int) *program {
	p := b.newPrinter(typeIndex, &b.tables)
	vector := func(name string) string {
		return "uvec3(" + p.cell(name+".x") + ", " + p.cell(name+".y") + ", " + p.cell(name+".z") + ")"
	}
	p.define("POSITIONS(slot)", vector(sim.Position))
	p.define("VELOCITIES(slot)", vector(sim.Velocity))
	p.define("IDS_LOW(slot)", p.cell(sim.PortIDLow))
	p.define("IDS_HIGH(slot)", p.cell(sim.PortIDHigh))
	p.head += shaders.CellsGLSL()
	return p.finish("grid of "+b.plan.Types[typeIndex].Name, "grid.comp")
}

// mostFiled is the capacity up to which a type's grids fit. All grids get equal shares of what the tables leave.
func (b *blueprint) mostFiled(typeIndex int, limits Limits) int {
	most := mostCounted
	for _, g := range b.grids {
		if g.typeIndex == typeIndex {
			share := (limits.BlockWords-b.tables.Words)/len(b.grids) - g.wordsFor(0)
			most = min(most, max(2*share/(g.wordsFor(2)-g.wordsFor(0)), 0))
		}
	}
	return most
}

// growGrids gives each grid room for all of its type's slots.
func (e *engine) growGrids() (err error) {
	starts := []int{e.tables.Words}
	for i, g := range e.grids {
		starts = append(starts, starts[i]+g.wordsFor(e.particles[g.typeIndex].capacity))
	}
	if len(e.grids) == 0 || slices.Equal(starts, e.gridStarts) {
		return nil
	}
	end := starts[len(e.grids)]
	if err := e.device.fits("its meshes, curves and grids of neighbours", end); err != nil {
		return err
	}
	e.tableBuffer.delete()
	e.gridStarts = nil
	e.tableBuffer, err = e.device.uploadTables(&e.tables, end-e.tables.Words)
	if err != nil {
		return err
	}
	for i, g := range e.grids {
		slots, nodes := e.particles[g.typeIndex].capacity, 0
		if g.ExactNearest {
			nodes = starts[i] + wordsBeforeNodes(slots)
		}
		e.tableBuffer.write(g.header, []uint32{
			math.Float32bits(g.CellsPerMetre()), uint32(starts[i]), uint32(cellsFor(slots)), uint32(starts[i] + cellWordsFor(slots)),
			uint32(nodes),
		})
	}
	e.gridStarts = starts
	return nil
}

// buildGrids runs before a step changes any particle.
func (e *engine) buildGrids() error {
	for i, g := range e.grids {
		particles := e.particles[g.typeIndex]
		barrier()
		e.tableBuffer.bind(outputBinding)
		gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, e.gridStarts[i]*wordBytes,
			cellWordsFor(particles.capacity)*wordBytes, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		particles.bind()
		for pass := range g.passes() {
			if err := e.device.useWith(&e.constants, g.filing, uint32(g.header*shaders.FilingPasses+pass)); err != nil {
				return err
			}
			e.device.dispatchFrom(e.ofType(g.typeIndex), unsafe.Offsetof(typeRecord{}.SlotGroups))
			barrier()
		}
	}
	return nil
}
