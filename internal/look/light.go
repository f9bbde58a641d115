package look

// NearestToLight is the distance within which a light grows no brighter, given its radius. It keeps the light finite.
func NearestToLight(radius float32) float32 { return min(0.1, radius/20) }
