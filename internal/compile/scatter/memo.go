package scatter

import "sync"

// memo keeps the latest tables of one kind, so that an edit does not make them again.
type memo[K comparable, V interface{ words() int }] struct {
	mutex sync.Mutex
	known map[K]V
	words int // of all but the first, which may be of any size
}

// get does not keep a failure, which may only have been a lack of memory.
func (m *memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	const mostKept, mostWords = 32, 1 << 26
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if found, ok := m.known[key]; ok {
		return found, nil
	}
	built, err := build()
	if err != nil {
		return built, err
	}
	m.words += built.words()
	if len(m.known)%mostKept == 0 || m.words > mostWords {
		m.known, m.words = map[K]V{}, 0
	}
	m.known[key] = built
	return built, nil
}

func (l *lottery) words() int {
	if l == nil {
		return 0
	}
	return len(l.table.Words)
}

func (pic *Picture) words() int {
	if pic == nil {
		return 0
	}
	return pic.runs.words()
}

func (m *Mesh) words() int { return m.places.words() }

func (paint *Paint) words() int { return len(paint.rows.Words) + len(paint.texels.Words) }
