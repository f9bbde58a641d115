package timeline

// pendingLimit is the share of a budget for the frames that wait to be encoded.
func pendingLimit(budget int) int {
	const least = 16 << 20
	return max(budget/8, least)
}

// setBudget frees what a smaller budget has no room for. A larger one lets the cache fill again.
func (s *seeker) setBudget(budget int) {
	if budget > s.options.Budget {
		s.checkpoints.doublings = 0
	}
	s.options.Budget, s.checkpoints.budget, s.recorder.pendingLimit, s.full = budget, budget/2, pendingLimit(budget), ""
	if s.version != nil {
		s.checkpoints.trim(s.version)
		s.trimStore()
	}
}

func (s *seeker) trimStore() {
	const diskShare, leastDisk = 8, 4 << 30
	budget := int64(s.options.Budget)
	fits, err := s.store.trim(s.version, max(budget*3/4-int64(s.checkpoints.bytes), budget/4), max(diskShare*budget, leastDisk))
	switch {
	case fits:
	case err != nil:
		s.full = "the cache cannot go on to disk: " + err.Error()
	default:
		s.full = "the cache has filled its memory and its share of the disk"
	}
}

// setBudget also reports the memory that is now in use, since nothing else may be left to do.
func (l *seekLoop) setBudget(budget int) {
	l.seeker.setBudget(budget)
	if l.seeker.version == nil {
		return
	}
	status := l.seeker.status()
	l.player.mutex.Lock()
	l.player.status.Memory, l.player.status.Disk, l.player.status.Full = status.Memory, status.Disk, status.Full
	l.player.mutex.Unlock()
	l.player.options.OnFrame()
}
