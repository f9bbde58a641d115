package control

import "mote/internal/ui/geom"

// What the tests in package control_test need of the private state.

func (cs *Set) AssetTiles() map[string]geom.Rect { return cs.assetPicker.tiles }

func (cs *Set) PressedPlot() Plot { return cs.ramps.held }
