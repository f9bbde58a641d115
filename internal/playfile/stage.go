package playfile

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
)

// A stage is stored in the same way as an effect. It is only ever found in a web page, beside the module that reads it,
// so it is no part of the format that games rely on.

var roles = []look.Role{look.LeftOut, look.Holdout, look.Seen}

// EncodeStage returns the bytes of a web page's stage. The same stage always gives the same bytes.
func EncodeStage(s *program.Stage) ([]byte, error) {
	data, err := writeFile(s, describeStage, smallest())
	if err != nil {
		return nil, err
	}
	_, err = DecodeStage(data)
	return data, err
}

// DecodeStage checks what EncodeStage wrote, and returns the stage.
func DecodeStage(data []byte) (*program.Stage, error) {
	s, err := readFile(data, describeStage)
	if err != nil {
		return nil, err
	}
	if err := checkStage(s); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsound, err)
	}
	return s, nil
}

func describeStage(m *message, s *program.Stage) {
	part(m, 1, "look", &s.Look, describeLook)
	list(m, 2, "reference mesh", &s.Look.Props, func(m *message, prop *look.PropLayer) {
		part(m, 1, "layer", &prop.Layer, describeLayer)
		choice(m, 2, "role", &prop.Role, roles)
	})
	m.texture(3, &s.Look.Picture.Backplate)
	m.flag(4, &s.Look.Picture.BackplateExported)
	m.float(5, &s.FPS)
	integer(m, 6, &s.Prewarm)
	m.flag(7, &s.Solid)
	list(m, 8, "shot", &s.Shots, func(m *message, shot *program.Shot) {
		m.float(1, &shot.Seconds)
		array(m, 2, shot.Camera[:], floats)
	})
	array(m, 9, s.Background[:], floats)
}

func checkStage(s *program.Stage) error {
	if !(s.FPS >= leastFPS && s.FPS <= mostFPS) || len(s.Shots) == 0 || len(s.Look.Layers) > 0 {
		return errors.New("a stage needs a rate of steps and a camera, and can have no layers")
	}
	asLayers := look.Look{Grades: s.Look.Grades}
	stray := func(out kernel.Output) bool { return !slices.Contains(look.RecordPorts[:], out.Port) }
	for i, prop := range s.Look.Props {
		if prop.Material.Kind != look.Mesh || prop.Kernel == nil || slices.ContainsFunc(prop.Kernel.Outputs, stray) {
			return fmt.Errorf("reference mesh %d is not one record of a mesh", i+1)
		}
		prop.Type = 0 // it belongs to no system
		asLayers.Layers = append(asLayers.Layers, prop.Layer)
	}
	return asLayers.Check(1)
}
