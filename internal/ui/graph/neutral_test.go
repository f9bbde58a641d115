package graph

import (
	"strings"
	"testing"

	"mote/internal/nodes"
)

func (c *Canvas) expectInputs(t *testing.T, id, want string) {
	t.Helper()
	var rows []string
	for _, row := range c.Model().Box(id).Rows {
		if row.Input != nil {
			rows = append(rows, row.Input.Name+"="+row.Value.String())
		}
	}
	if got := strings.Join(rows, " "); got != want {
		t.Errorf("%s shows %s, not %s", id, got, want)
	}
}

func TestAnInsertedMathsNodeChangesNothing(t *testing.T) {
	for given, want := range map[string]string{
		``:                          `operation="multiply" a={"link": "life"} b=1`,
		`"operation": "divide"`:     `operation="divide" a={"link": "life"} b=1`,
		`"operation": "subtract"`:   `operation="subtract" a={"link": "life"} b=0`,
		`"operation": "sin"`:        `operation="sin" a={"link": "life"}`,
		`"operation": "smoothstep"`: `operation="smoothstep" a=0 b=1 c={"link": "life"}`,
		`"b": 5`:                    `operation="add" a={"link": "life"} b=5`,
	} {
		c := canvasOf(t, fountain+`"sum": {"type": "value.math", "inputs": {`+given+`}}`)
		c.stroke(c.header("sum"), c.wireMiddle("life"))
		c.expectInputs(t, "sum", want)
		expectOneStep(t, c)
	}
}

func TestAMathsNodeFromAWireChangesNothing(t *testing.T) {
	c, maths := canvasOf(t, fountain), nodes.Lookup("value.math")
	c.Add(maths, nowhere, &c.Model().Box("life").Outputs[0])
	c.expectInputs(t, "math", `operation="multiply" a={"link": "life"} b=1`)
	c.AddSet(maths, "operation", "pow", nowhere, &Socket{Node: "jet", Name: "rate"})
	c.expectInputs(t, "pow", `operation="pow" a=500 b=1`)
	c.Add(maths, nowhere, &Socket{Node: "gravity", Name: "acceleration"})
	c.expectInputs(t, "math2", `operation="multiply" a=[0, -9.81, 0] b=1`)
	c.Add(maths, nowhere, nil)
	c.expectInputs(t, "math3", `operation="add" a=0 b=0`)
}

func TestAnUnusedInputShowsOnlyWithAWire(t *testing.T) {
	c := canvasOf(t, fountain+`
		"wave": {"type": "value.math", "inputs": {"operation": "sin", "b": 3, "c": {"link": "life"}}},
		"copy": {"type": "instance", "inputs": {"of": {"link": "plain"}}},
		"plain": {"type": "render.billboard", "inputs": {"facing": "velocity"}},
		"faulty": {"type": "value.math", "inputs": {"operation": "what"}}`)
	c.expectInputs(t, "wave", `operation="sin" a=0 c={"link": "life"}`)
	if copied := c.Model().Box("copy").Type; !copied.Shows(copied.Input("stretch"), nil) || copied.Shows(copied.Input("axis"), nil) {
		t.Error("an instance does not go by its original's mode")
	}
	c.expectInputs(t, "faulty", `operation="what" a=0 b=0 c=0`)
}
