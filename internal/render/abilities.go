package render

// abilities are what differs between drivers. driver.go and driver_wasm.go find them out.
type abilities struct {
	clipControl bool // see depthScale
	twoSources  bool // a blend can take a second colour
	blendsFloat bool // and can draw into 32-bit floats

	// light is the format in which light is summed. Half floats do for range, but a sum in them stops growing after about
	// 2,000 equal sprites.
	light   int32
	samples int32 // that the light can have
}
