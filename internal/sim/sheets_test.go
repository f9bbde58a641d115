package sim

import (
	"slices"
	"testing"
)

func TestSheetsKeepEveryParticleAndAreFreedAsParticlesDie(t *testing.T) {
	const blocks = 2000
	c, pool := &Container{Layout: NewLayout(nil)}, &blockPool{}
	c.expect(blocks * BlockSize)
	for i := range blocks {
		b := c.takeBlock(pool)
		b.count = BlockSize
		for column, lanes := range b.columns {
			lanes.Fill(BlockSize, uint32(16*i+column))
		}
		c.blocks = append(c.blocks, b)
	}
	for _, spacing := range []uint32{1, 3, 6, 48, 4000} {
		for _, b := range c.blocks {
			if (b.columns[0][0]/16+1)%spacing != 0 {
				b.count = 0
			}
		}
		c.Recount()
		c.compress(pool, nil)
		c.arrange(pool)
		for column := range c.Layout.Ports {
			var want []uint32
			for i := spacing - 1; i < blocks; i += spacing {
				want = append(want, 16*i+uint32(column))
			}
			words := c.AppendColumn(nil, column)
			if len(words) != len(want)*BlockSize || !slices.Equal(slices.Sorted(slices.Values(slices.Compact(words))), want) {
				t.Fatalf("with one block in %d alive, column %d differs", spacing, column)
			}
		}
		most := 0
		if c.fillsSheets(c.count, 1) {
			most = len(c.blocks) + 2*sheetBlocks(len(c.Layout.Ports))
		}
		if held := len(c.sheets.all); held > most || (held == 0) != (most == 0) {
			t.Errorf("%d blocks are alive, and the sheets have %d", len(c.blocks), held)
		}
	}
}
