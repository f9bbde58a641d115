package look

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/kernel"
)

// Check returns an error unless a look from elsewhere is safe to draw for so many systems, given sound kernels, textures
// and models. Its kernels can still write any record at all, so whatever draws those must check them.
func (l *Look) Check(systems int) error {
	if len(l.Layers) > MostLayers {
		return fmt.Errorf("there are %d layers, and the most is %d", len(l.Layers), MostLayers)
	}
	if l.Grades != nil && len(l.Grades.Outputs) != len(l.Picture.Grades) {
		return fmt.Errorf("there are %d grades, and should be %d", len(l.Grades.Outputs), len(l.Picture.Grades))
	}
	for i := range l.Layers {
		if err := l.Layers[i].check(systems); err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
	}
	return nil
}

func (l *Layer) check(systems int) error {
	switch {
	case l.Type < 0 || l.Type >= systems:
		return fmt.Errorf("there is no system %d", l.Type)
	case l.Kernel == nil || l.Settings == nil:
		return errors.New("a kernel is missing")
	case len(l.Settings.Outputs) != int(SettingCount):
		return fmt.Errorf("it has %d settings, and should have %d", len(l.Settings.Outputs), SettingCount)
	case (l.Material.Kind == Mesh) != (l.Material.Model != nil):
		return errors.New("a layer of meshes needs a model, and no other may have one")
	case (l.Material.Maps[SixWayPositive] == nil) != (l.Material.Maps[SixWayNegative] == nil):
		return errors.New("it has only one of the two six-way maps")
	case l.Material.Shader == nil:
		return nil
	case l.Head:
		return errors.New("a trail's head cannot have a shader")
	}
	return l.Material.Shader.check(&l.Material)
}

func (s *Shader) check(m *Material) error {
	switch {
	case len(s.Carried) > MostCarried:
		return fmt.Errorf("its particles carry %d words, and the most is %d", len(s.Carried), MostCarried)
	case len(s.Shared) != len(m.Shared):
		return fmt.Errorf("its shader shares %d words, and is given %d", len(s.Shared), len(m.Shared))
	case s.Has(Shaping) && m.Kind != Mesh:
		return errors.New("only a layer of meshes can be shaped")
	}
	for stage, k := range s.Stages {
		if k == nil {
			continue
		}
		if err := s.checkStage(k); err != nil {
			return fmt.Errorf("stage %d of its shader: %w", stage+1, err)
		}
	}
	return nil
}

func (s *Shader) checkStage(k *kernel.Kernel) error {
	if len(k.Params) > 0 {
		return errors.New("it has params")
	}
	for _, port := range k.Inputs {
		among := func(prefix string, count int) bool {
			number, ok := PortNumber(port, prefix)
			return ok && number < count
		}
		if !among(SurfacePrefix, SurfaceWords) && !among(CarriedPrefix, len(s.Carried)) && !among(SharedPrefix, len(s.Shared)) {
			return fmt.Errorf("it reads %q, which it is not given", port)
		}
	}
	for _, out := range k.Outputs {
		if !slices.Contains(ShadePorts, out.Port) {
			return fmt.Errorf("it writes %q, which is no result of a shader", out.Port)
		}
	}
	for _, call := range k.Calls {
		if _, ok := call.Intrinsic.(Sampling); !ok {
			return fmt.Errorf("it calls %q, and can only read textures", call.Intrinsic.Name())
		}
	}
	return nil
}

// Check returns an error unless a model from elsewhere is safe to draw, given sound textures.
func (m *Model) Check() error {
	if len(m.Vertices)%3 != 0 {
		return fmt.Errorf("%d corners make no whole number of triangles", len(m.Vertices))
	}
	if len(m.Textures) == 0 || slices.Contains(m.Textures, (*texture.Sheet)(nil)) {
		return errors.New("a texture is missing")
	}
	for i := range m.Vertices {
		for _, code := range [...]ImageCode{m.Vertices[i].Image, m.Vertices[i].GlowImage} {
			if !code.isAmong(len(m.Textures)) {
				return fmt.Errorf("corner %d has the image code %v, which names none of its textures or no wrap", i, code)
			}
		}
	}
	return m.checkPoses()
}

func (c ImageCode) isAmong(textures int) bool {
	const wrapBits, noWrap = 2, 3
	return c >= 0 && float64(c) < float64(textures<<slotShift) && int(c)&noWrap != noWrap && int(c)>>wrapBits&noWrap != noWrap
}
