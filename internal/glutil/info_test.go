package glutil

import "testing"

func TestSoftwareRenderersAreRecognised(t *testing.T) {
	for renderer, want := range map[string]bool{
		"llvmpipe (LLVM 15.0.6, 256 bits)":      true,
		"Apple Software Renderer":               true,
		"D3D12 (Microsoft Basic Render Driver)": true,
		"NVIDIA GeForce RTX 4070/PCIe/SSE2":     false,
		"AMD Radeon RX 6600 (navi23, LLVM 15)":  false,
	} {
		if got := isSoftware(renderer); got != want {
			t.Errorf("isSoftware(%q) = %v", renderer, got)
		}
	}
}
