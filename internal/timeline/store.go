package timeline

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"mote/internal/cache"
)

// spanStore holds the cache's spans. Those least lately used go to disk when they outgrow their memory, and those of
// earlier versions are dropped when they outgrow the disk's share. Any goroutine may call find; the rest is for one.
type spanStore struct {
	mutex   sync.Mutex
	entries map[key]*storedSpan
	uses    int
	reach   int // no span starts later

	memory, disk int64
	overflow     overflow
}

// storedSpan is one system's frames of one span. It has several parts if they were too large to record at once.
type storedSpan struct {
	parts   []*cache.Span
	size    int64
	segment *segment // nil while it is in memory
	lastUse int
}

// entryOverhead stays in memory wherever the pages are.
const entryOverhead = 512

func newSpanStore(folder string) *spanStore {
	return &spanStore{entries: map[key]*storedSpan{}, overflow: overflow{folder: folder}}
}

func (s *spanStore) find(k key) []*cache.Span {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entry := s.entries[k]
	if entry == nil {
		return nil
	}
	s.uses++
	entry.lastUse = s.uses
	return entry.parts
}

func (s *spanStore) add(k key, parts []*cache.Span) {
	s.drop(k)
	entry := &storedSpan{parts: parts}
	for _, part := range parts {
		entry.size += part.Size()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.uses++
	s.entries[k], entry.lastUse, s.reach = entry, s.uses, max(s.reach, k.first)
	s.memory += entry.size + entryOverhead
}

func (s *spanStore) drop(k key) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entry := s.entries[k]
	if entry == nil {
		return
	}
	delete(s.entries, k)
	s.memory -= entryOverhead
	if entry.segment == nil {
		s.memory -= entry.size
	} else {
		s.disk -= entry.size
		s.overflow.release(entry.segment)
	}
}

func (s *spanStore) leastUsedFirst() []key {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(s.entries), func(a, b key) int {
		return cmp.Compare(s.entries[a].lastUse, s.entries[b].lastUse)
	})
}

// trim reports whether the version's own spans fit. It goes well below each limit, so that it seldom has to sort.
func (s *spanStore) trim(v *version, memory, disk int64) (fits bool, err error) {
	if s.memory <= memory && s.disk <= disk {
		return true, nil
	}
	keys := s.leastUsedFirst()
	for _, k := range keys {
		if entry := s.entries[k]; s.memory > memory*7/8 && entry.segment == nil && entry.size > 0 && err == nil {
			err = s.spill(entry)
		}
	}
	for _, k := range keys {
		if (s.memory > memory*7/8 || s.disk > disk*7/8) && !v.uses(k) {
			s.drop(k)
		}
	}
	return s.memory <= memory && s.disk <= disk, err
}

func (s *spanStore) spill(entry *storedSpan) error {
	moved, segment, err := s.overflow.write(entry.parts)
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entry.parts, entry.segment = moved, segment
	s.memory, s.disk = s.memory-entry.size, s.disk+entry.size
	return nil
}

func (s *spanStore) close() {
	for k := range s.entries {
		s.drop(k)
	}
}
