package script

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
)

// memo keeps the latest results, faults too, so that an edit elsewhere in an effect runs no script.
type memo struct {
	mutex  sync.Mutex
	recent []outcome // the latest first
}

type outcome struct {
	job    [sha256.Size]byte
	tracks []Track
	fault  *Error
}

const mostRemembered = 64

var remembered memo

func (m *memo) recall(job Job, run func(Job) ([]Track, *Error)) outcome {
	text := fmt.Appendf(nil, "%q %v %d", job.Source, job.FPS, job.Frames)
	for _, p := range job.Parameters {
		text = fmt.Appendf(text, " %q %s", p.Name, p.Value)
	}
	result := outcome{job: sha256.Sum256(text)}
	if !m.take(&result) {
		result.tracks, result.fault = run(job)
	}
	m.keep(result)
	return result
}

func (m *memo) take(wanted *outcome) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	i := slices.IndexFunc(m.recent, func(o outcome) bool { return o.job == wanted.job })
	if i >= 0 {
		*wanted = m.recent[i]
		m.recent = slices.Delete(m.recent, i, i+1)
	}
	return i >= 0
}

func (m *memo) keep(latest outcome) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.recent = slices.Insert(m.recent, 0, latest)
	changes := 0
	for i, o := range m.recent {
		for _, track := range o.tracks {
			changes += len(track.Changes)
		}
		if i > 0 && (i == mostRemembered || changes > mostChanges) {
			m.recent = slices.Delete(m.recent, i, len(m.recent))
			return
		}
	}
}
