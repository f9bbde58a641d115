package problemlist

import (
	"strings"
	"testing"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/diag"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
)

func TestALongProblemIsWrappedAndShownWhole(t *testing.T) {
	ui := widget.NewContext(nil, nil)
	defer ui.Close()
	imgui.CurrentIO().SetDisplaySize(imgui.Vec2{X: 1280, Y: 720})
	problem := diag.Problem{Node: "jet", Cause: strings.TrimSpace(strings.Repeat("something is amiss, ", 8))}
	const width = 400
	imgui.NewFrame() // text is measured only within a frame
	defer imgui.Render()
	rows := New(ui, nil, nil).Rows(diag.Problems{problem}, width)
	if got := strings.Join(rows[0].lines, " "); got != model.DescribeProblem(problem) || Height(rows) < rows[0].height() {
		t.Errorf("the list is %v high and reads %q", Height(rows), got)
	}
	for _, line := range rows[0].lines {
		if problemIconWidth+rows[0].indent+ui.TextWidth(line) > width {
			t.Errorf("%q runs out of the list", line)
		}
	}
}
