package sysmem

// physical is what a browser can be expected to give a module. It has no way to ask, and addresses end at twice this.
func physical() int64 { return 2 << 30 }
