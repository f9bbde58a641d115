package sysmem

// CheckLarge is Check for work that is done every frame. It passes a small need without asking the system.
func CheckLarge(bytes int64) error {
	if bytes < reserve/16 {
		return nil
	}
	return Check(bytes)
}
