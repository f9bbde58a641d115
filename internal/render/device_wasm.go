package render

import (
	"errors"

	"mote/internal/look"
	"mote/internal/sorting"
)

// WebGL has no compute shaders, so no records are ever on the GPU.
var errNoDevice = errors.New("records on the GPU need OpenGL 4.3")

type deviceSorter struct{}

func (*deviceSorter) Close() {}

func (*stream) setFromDevice(look.DeviceRecords, *materials, *sorting.Frustum) error {
	return errNoDevice
}

func (*stream) drawFromDevice(uint32, int) {}

func (*Renderer) fetchLights(int) error { return errNoDevice }

func (*stream) restDevice() error { return nil }
