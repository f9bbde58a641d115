package render

import "mote/internal/look"

// eachMap visits the further sheets that a material has.
func eachMap(m *look.Material, visit func(which look.Map, sheet sheetUse)) {
	for which, sheet := range m.Maps {
		if sheet != nil {
			visit(look.Map(which), sheetUse{Sheet: sheet, repeats: m.Shader.Writes(look.Shading, look.ShadeUV)})
		}
	}
}

func mapFeatures(m *look.Material) (f features) {
	eachMap(m, func(which look.Map, _ sheetUse) {
		f |= [look.MapCount]features{look.MotionMap: warpsFrames, look.NormalMap: normalMaps, look.SixWayPositive: sixWays}[which]
	})
	return f
}

// describeMaps writes two words for each map: one more than its set, or 0 if there is none, and its first layer.
func describeMaps(m *look.Material, words []float32, place func(sheetUse) texturePlace) {
	eachMap(m, func(which look.Map, sheet sheetUse) {
		at := place(sheet)
		words[2*which], words[2*which+1] = float32(1+at.set), float32(at.firstLayer)
	})
}
