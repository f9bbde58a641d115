package inspector_test

import (
	"testing"

	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget/control"
)

func TestAMeshsClipsAndBonesAreOffered(t *testing.T) {
	d := uitest.DriveNodes(t, `"hand": {"type": "value.bone", "inputs": {"mesh": "figure"}}`)
	d.Click(d.Header("hand"))
	for input, first := range map[string]string{"animation": `"walk"`, "bone": `"hips"`} {
		box := d.Model.Canvas.Selection()[0]
		d.Until("the model's names", func() bool { return len(d.Controls.RiggingFor(box, box.Type.Input(input))) > 0 })
		d.ClickBeside(control.InputKey("hand", input), theme.FieldHeight/2, theme.FieldHeight/2)
		d.ClickBeside(control.InputKey("hand", input), theme.FieldHeight/2, 1.5*theme.FieldHeight+theme.Padding)
		d.Expect("hand", input, first)
	}
}
