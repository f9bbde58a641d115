package layers

import (
	"testing"

	"mote/assets"
)

func TestAReadyMadeGroupShiftsAsAWhole(t *testing.T) {
	for _, name := range assets.Presets() {
		doc := parse(t, `"made": {"type": "group", "inputs": {"of": "`+name+`"}}`)
		sheet := read(t, doc)
		for _, held := range sheet.Bars() {
			if held.Parent != "" {
				continue
			}
			drag, err := sheet.Begin(held, Whole, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, b := range read(t, drag.To(15).Apply(doc)).Bars() {
				if b.First < 1.5 || b.Parent == "" && b.Start != 1.5 {
					t.Errorf("with %s dragged to 1.5 s, %s starts at %v", held.Name, b.Name, b.First)
				}
			}
		}
	}
}
