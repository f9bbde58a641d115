package control_test

import (
	"testing"

	"mote/internal/ui/theme"
	"mote/internal/ui/widget/control"
)

func TestRulesAreEditedAddedAndRemoved(t *testing.T) {
	d := inspect(t, "", `{"type": "spring.weave", "inputs": {"rules": [{"offset": [0, 1], "stiffness": 5}, [1, 0, 0]]}}`)
	d.Click(d.Field("n", "rules", "0x"))
	d.Enter("-2")
	d.Click(d.Field("n", "rules", "0stiffness"))
	d.Enter("40")
	const first = `[{"offset": [-2, 1], "stiffness": 40}, `
	d.Expect("n", "rules", first+"[1, 0, 0]]")
	d.Click(d.Field("n", "rules", "1y").Shift(0, theme.FieldHeight+3))
	d.Expect("n", "rules", first+"[1, 0, 0], [0, 1, 0]]")
	y, z := d.Field("n", "rules", "1y"), d.Field("n", "rules", "1z")
	d.Click(z.Shift((z.X-y.X)/2+10, 0))
	d.Expect("n", "rules", first+"[0, 1, 0]]")

	toggle := d.Field("n", "rules", "1x").Shift((y.X-z.X)/2-control.DiamondWidth/2, 0)
	d.Click(toggle)
	d.Expect("n", "rules", first+`{"offset": [0, 1, 0], "stiffness": 10000, "damping": 10}]`)
	d.Click(toggle)
	d.Expect("n", "rules", first+"[0, 1, 0]]")
}

func TestAMatrixIsEditedByCell(t *testing.T) {
	d := inspect(t, "", `{"type": "spring.weave", "inputs": {"matrix": [[1, 0], [0, 1]]}}`)
	d.Click(d.Field("n", "matrix", "1x"))
	d.Enter("0.5")
	d.Expect("n", "matrix", "[[1, 0], [0.5, 1]]")
}
