package ui

import (
	"strings"
	"testing"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/model"
)

func TestALongProblemIsWrappedAndShownWhole(t *testing.T) {
	d := drive(t, Options{})
	problem := effect.Problem{Node: "jet", Cause: strings.TrimSpace(strings.Repeat("something is amiss, ", 8))}
	const width = 400
	imgui.NewFrame() // text is measured only within a frame
	defer imgui.Render()
	rows := d.problemRows(effect.Problems{problem}, width)
	if got := strings.Join(rows[0].lines, " "); got != model.DescribeProblem(problem) || problemsHeight(rows) < rows[0].height() {
		t.Errorf("the list is %v high and reads %q", problemsHeight(rows), got)
	}
	for _, line := range rows[0].lines {
		if problemIconWidth+rows[0].indent+d.ui.TextWidth(line) > width {
			t.Errorf("%q runs out of the list", line)
		}
	}
}
