// Package playtestpanel is the controls of a play-test: a page of settings, and the bar that takes the timeline's place.
// Both work on the model's PlayTest, and are shown only while there is one.
package playtestpanel

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/playtest"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/play"
)

// Host is what the page asks of the viewport.
type Host struct {
	Fire         func() // the emitter that is aimed with
	ShowCopies   func()
	Following    func() bool // whether the observer follows the camera
	ToggleFollow func()
}

// Page is the settings of the play-test.
type Page struct {
	ui       *widget.Context
	model    *model.Model
	controls *control.Set
	host     Host

	// Places has where each button and checkbox was last drawn, by name.
	Places map[string]geom.Rect
}

// NewPage returns the page.
func NewPage(ui *widget.Context, m *model.Model, controls *control.Set, host Host) *Page {
	return &Page{ui: ui, model: m, controls: controls, host: host, Places: map[string]geom.Rect{}}
}

// FieldKey begins the key of a setting's fields.
func FieldKey(label string) string { return "play-test " + strconv.Quote(label) }

// farthest bounds every length, in metres. Beyond it float32 is too coarse for particles.
const farthest = 1e5

// Show draws the settings, in two columns where there is room.
func (pg *Page) Show(area geom.Rect) {
	const narrowest, widest, gap = 220, 400, 20
	test := pg.model.PlayTest
	pg.ui.Paint().Fill(area, theme.Canvas, 0)
	clear(pg.Places)
	widget.Scrolling("play-test page", area, func(col *widget.Column) {
		left := widget.Column{Rest: col.Rest.Inset(theme.Padding, 0)}
		left.Rest.Max.X = min(left.Rest.Max.X, left.Rest.Min.X+2*widest+gap)
		right := &left
		if left.Rest.Width() >= 2*narrowest+gap {
			halves := widget.Cells(left.Rest, 2, gap)
			left.Rest, right = halves[0], &widget.Column{Rest: halves[1]}
		}
		pg.parameterSection(&left, test)
		pg.triggerSection(&left, test)
		pg.observerSection(&left, test)
		pg.copySection(&left, test)
		pg.instanceSection(right, test)
		pg.playingSection(right, test)
		col.Take(max(left.Rest.Min.Y, right.Rest.Min.Y) - col.Rest.Min.Y + control.RowSpacing)
	})
}

func (pg *Page) heading(col *widget.Column, title string) {
	col.Take(8)
	line, row := col.Take(26).CutBottom(1)
	pg.ui.WithMedium(theme.BodyText, func() { pg.ui.Paint().Text(row, widget.AlignLeft, theme.PlayTest, title) })
	pg.ui.Paint().Fill(line, theme.Line, 0)
	col.Take(7)
}

// row draws a label, and returns the room for its control.
func (pg *Page) row(col *widget.Column, label, help string) geom.Rect {
	row := col.Take(theme.FieldHeight)
	col.Take(control.RowSpacing)
	name, cell := row.CutLeft(float32(int(row.Width() * 0.32)))
	name.Max.X -= 4
	pg.ui.Paint().Text(name, widget.AlignLeft, theme.TextSoft, label)
	if widget.Hovering(name) {
		pg.ui.Tooltip(help)
	}
	return cell
}

func (pg *Page) note(col *widget.Column, text string) {
	pg.ui.Note(col, text, theme.TextFaint)
	col.Take(control.RowSpacing)
}

func (pg *Page) number(col *widget.Column, label, help string, n *float64, scale widget.Scale) {
	pg.ui.Fields.Number(FieldKey(label), pg.row(col, label, help), *n, scale, func(to float64) { *n = to })
}

func (pg *Page) vector(col *widget.Column, label, help string, v *mgl64.Vec3, scale widget.Scale) {
	pg.ui.Fields.Numbers(FieldKey(label), pg.row(col, label, help), v[:], scale, func(to []float64) { *v = mgl64.Vec3(to) })
}

func (pg *Page) button(label, help string, area geom.Rect, on bool) bool {
	fill := theme.Field
	if on {
		fill = theme.Selection
	}
	if widget.Hovering(area) {
		pg.ui.Tooltip(help)
	}
	pg.Places[label] = area
	return pg.ui.Button(label, area, fill)
}

func (pg *Page) checkbox(col *widget.Column, label, help string, checked bool) (clicked bool) {
	cell := pg.row(col, label, help)
	pg.Places[label], _ = cell.CutLeft(cell.Height())
	return pg.ui.Checkbox(label, cell, checked)
}

// value draws the inspector's control for a kind of value, with as many numbers as that kind has.
func (pg *Page) value(col *widget.Column, cell geom.Rect, input *schema.Input, numbers []float32, set func([4]float32)) {
	slot := control.Slot{Input: input, Key: FieldKey(input.Name), Value: ramp.Literal(widened(numbers)), Given: true}
	if input.Kind == schema.Bool {
		slot.Value = effect.BoolOf(numbers[0] != 0)
	}
	slot.Set = func(value effect.Value) {
		wide, _ := ramp.Widen(value, len(numbers))
		if value.Kind == effect.Bool && value.Bool {
			wide = []float64{1}
		}
		set(narrowed(wide))
	}
	imgui.PushID(slot.Key)
	pg.controls.Show(col, cell, slot)
	imgui.PopID()
}

// widened gives the shortest decimals that stand for some float32s, so that 0.1 is not shown as 0.10000000149.
func widened(numbers []float32) (wide []float64) {
	for _, x := range numbers {
		n, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
		wide = append(wide, n)
	}
	return wide
}

func narrowed(numbers []float64) (narrow [4]float32) {
	for i, x := range numbers {
		narrow[i] = float32(min(max(x, -math.MaxFloat32), math.MaxFloat32))
	}
	return narrow
}

func (pg *Page) instanceSection(col *widget.Column, test *playtest.Test) {
	pg.heading(col, "Instance")
	pg.vector(col, "Position", "Where the game has put the effect, in metres. A change glides there, and leaves a trail.",
		&test.Position, widget.Scale{Min: -farthest, Max: farthest})
	pg.vector(col, "Rotation", "In degrees about X, then Y, then Z. Gravity and wind do not turn with it.",
		&test.Rotation, widget.Scale{Min: -1e6, Max: 1e6, Slider: [2]float64{-180, 180}})
	pg.number(col, "Scale", "Makes the whole effect larger or smaller.",
		&test.Scale, widget.Scale{Min: playtest.LeastScale, Max: playtest.MostScale, Slider: [2]float64{0, 4}, Unit: "×"})
	pair := widget.Cells(pg.row(col, "Teleport", "Jumps with no trail in between. Ctrl+click or T jumps to the pointer."), 2, 4)
	if pg.button("Aside", "Jump to the other side of the middle", pair[0], false) {
		to := test.Place
		to.Position[0] = math.Copysign(test.Radius, -to.Position[0])
		test.Teleport(to)
	}
	if pg.button("Home", "Jump back to where the timeline shows the effect", pair[1], false) {
		test.Teleport(playtest.Home)
	}
	if pg.checkbox(col, "Circle", "Goes round its position by itself (R)", test.Circling) {
		test.Circling = !test.Circling
	}
	pg.number(col, "Radius", "Of the circle.", &test.Radius, widget.Scale{Max: farthest, Slider: [2]float64{0, 10}, Unit: "m"})
	pg.number(col, "Pace", "How fast it goes along the circle. Below 0 it goes the other way.",
		&test.CircleSpeed, widget.Scale{Min: -1000, Max: 1000, Slider: [2]float64{0, 20}, Unit: "m/s"})
	pg.note(col, "Particles stay behind when it moves, unless their system's Space is local.")
}

func (pg *Page) playingSection(col *widget.Column, test *playtest.Test) {
	pg.heading(col, "Playing")
	pg.number(col, "Speed", "Multiplies the time that passes for the instance. Its cost follows.",
		&test.Speed, widget.Scale{Max: 100, Slider: [2]float64{0, 4}, Unit: "×"})
	cell := pg.row(col, "Quality", "The share of particles that are born. Ribbons, tubes, grids and systems that notify are spared.")
	percent := widget.Scale{Max: 100, Slider: [2]float64{0, 100}, Whole: true, Unit: "%"}
	pg.ui.Fields.Number(FieldKey("Quality"), cell, math.Round(test.Quality*100), percent, func(n float64) { test.Quality = n / 100 })
	cell = pg.row(col, "Tint", "Multiplies every colour that the instance draws.")
	pg.value(col, cell, &schema.Input{Name: "Tint", Kind: schema.Color}, test.Tint[:], func(to [4]float32) { test.Tint = to })
	pg.seedRow(col, test)
}

func (pg *Page) seedRow(col *widget.Column, test *playtest.Test) {
	names, seeds := []string{"The effect's", "New each play", "Chosen"}, []int64{play.FileSeed, play.AnySeed, max(test.Seed, 1)}
	cell := pg.row(col, "Seed", "Decides the random numbers. A change plays the effect again. Each copy has a seed of its own.")
	if test.Seed > 0 {
		halves := widget.Cells(cell, 2, 4)
		cell = halves[0]
		scale := widget.Scale{Min: 1, Max: math.MaxInt32, Whole: true}
		pg.ui.Fields.Number(FieldKey("Seed"), halves[1], float64(test.Seed), scale, func(n float64) { test.Seed = int64(n) })
		seeds[2] = test.Seed
	}
	if picked, ok := pg.ui.Dropdown("seed", cell, names[slices.Index(seeds, test.Seed)], names); ok {
		test.Seed = seeds[slices.Index(names, picked)]
	}
}

func (pg *Page) observerSection(col *widget.Column, test *playtest.Test) {
	if !pg.model.Session.ReadsObserver {
		return
	}
	pg.heading(col, "Observer")
	if pg.checkbox(col, "At camera", "The observer follows the camera (V)", pg.host.Following()) {
		pg.host.ToggleFollow()
	}
	const help = "Where the player is. Drag the yellow marker in the viewport."
	if pg.host.Following() {
		pg.ui.Paint().Text(pg.row(col, "Stands at", help), widget.AlignLeft, theme.TextFaint, "The camera")
	} else {
		pg.vector(col, "Stands at", help, &test.Observer, widget.Scale{Min: -farthest, Max: farthest})
	}
}

func (pg *Page) copySection(col *widget.Column, test *playtest.Test) {
	pg.heading(col, "Copies")
	cell := pg.row(col, "Count", "How many instances play at once. All of them move, fire and stop together.")
	scale := widget.Scale{Min: 1, Max: playtest.MostCopies, Whole: true}
	pg.ui.Fields.Number(FieldKey("Count"), cell, float64(test.Copies), scale, func(n float64) { test.Copies = int(n) })
	counts := []int{1, 10, 100, 1000}
	for i, cell := range widget.Cells(col.Take(theme.FieldHeight), len(counts), 3) {
		pg.ui.WithRegular(theme.SmallText, func() {
			if pg.button(strconv.Itoa(counts[i]), "Play "+format.Counted(counts[i], "instance"), cell, test.Copies == counts[i]) {
				test.Copies = counts[i]
				pg.host.ShowCopies()
			}
		})
	}
	col.Take(control.RowSpacing)
	pg.number(col, "Spacing", "Between neighbours on the grid.",
		&test.Spacing, widget.Scale{Max: farthest / 100, Slider: [2]float64{0, 20}, Unit: "m"})
}
