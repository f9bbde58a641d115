package cache

import "sync/atomic"

const (
	// Two reads in a row that are each this close to the one before are part of a drag, or of playing.
	dragFrames = 4
	// One Frame keeps no more than this of unpacked tiles, which is enough for about two million bouncing particles.
	mostKeptBytes = 256 << 20
)

// keptTiles is the unpacked tiles of the span that a drag is in. The memory passes from one span to the next.
type keptTiles struct {
	pages []keptPage
	bytes atomic.Int64
}

type keptPage struct {
	tiles []tile // nil until it is first kept
	count int    // 0 unless it has all the page's tiles
	bytes int64
}

// reset forgets the tiles, to make way for a span of some pages.
func (k *keptTiles) reset(pages int) {
	clear(k.pages[min(pages, len(k.pages)):])
	k.pages = resized(k.pages, pages)
	k.bytes.Store(0)
	for i := range k.pages {
		k.pages[i].count = 0
		k.bytes.Add(k.pages[i].bytes)
	}
}

// open returns the tiles to unpack a page into, or nil if the other pages have used up the memory.
// Goroutines may open different pages at once.
func (k *keptTiles) open(page int, mostBytes int64) []tile {
	p := &k.pages[page]
	if k.bytes.Load()-p.bytes >= mostBytes {
		k.bytes.Add(-p.bytes)
		*p = keptPage{}
	} else if p.tiles == nil {
		p.tiles = make([]tile, pageTiles)
	}
	return p.tiles
}

// close notes that an opened page now has so many tiles.
func (k *keptTiles) close(page, count int) {
	p, bytes := &k.pages[page], int64(0)
	for i := range p.tiles {
		bytes += int64(p.tiles[i].bytes())
	}
	k.bytes.Add(bytes - p.bytes)
	p.count, p.bytes = count, bytes
}
