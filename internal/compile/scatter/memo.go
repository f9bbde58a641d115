package scatter

import "sync"

// memo keeps the latest tables of one kind, so that an edit does not make them again.
type memo[K comparable, V any] struct {
	mutex sync.Mutex
	known map[K]V
}

// get does not keep a failure, which may only have been a lack of memory.
func (m *memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	const mostKept = 16
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if found, ok := m.known[key]; ok {
		return found, nil
	}
	built, err := build()
	if err == nil {
		if len(m.known)%mostKept == 0 {
			m.known = map[K]V{}
		}
		m.known[key] = built
	}
	return built, err
}
