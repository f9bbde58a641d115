package exporting

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mote/internal/export"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// optionRows draws a row for each option in the format's table, so a new one needs no code here.
func (d *Dialog) optionRows(x *Exports, col *widget.Column) {
	s := d.settings()
	x.ui.WithRegular(theme.SmallText, func() { x.ui.Paragraph(col, format.Prose(s.Format.Help), theme.TextSoft) })
	col.Take(8)
	row := func(label, help string) geom.Rect {
		col.Take(5)
		name, control := col.Take(theme.FieldHeight).CutLeft(min(136, col.Rest.Width()*0.42))
		x.ui.Paint().Text(name, widget.AlignLeft, theme.Text, label)
		if widget.Hovering(name) {
			x.ui.Tooltip(help)
		}
		return control
	}
	if len(s.Format.Extensions) > 1 {
		d.choice(
			x,
			"extension",
			row("File type", "The output's extension."),
			s.Extension(),
			s.Format.Extensions,
			func(extension string) {
				d.setOutput(strings.TrimSuffix(s.Output, filepath.Ext(s.Output)) + extension)
			},
		)
	}
	for _, option := range s.Format.Options {
		d.optionControl(x, option, row(option.Label, format.Sentence(format.Prose(option.Help))))
	}
	d.lossRows(x.ui, col)
}

// lossRows lists what a game's plain triangles lack of the effect that was just exported.
func (d *Dialog) lossRows(ui *widget.Context, col *widget.Column) {
	if d.outcome.Text == "" || len(d.losses) == 0 {
		return
	}
	ui.Rule(col)
	ui.WithMedium(theme.BodyText, func() { ui.Paragraph(col, export.LossesHeading, theme.Text) })
	ui.WithRegular(theme.SmallText, func() {
		ui.Paragraph(col, "This is what a game that draws plain triangles shows:", theme.TextFaint)
		for _, loss := range d.losses {
			col.Take(6)
			ui.Paragraph(col, format.Sentence(loss.String()), theme.TextSoft)
		}
	})
}

func (d *Dialog) optionControl(x *Exports, o *export.Option, area geom.Rect) {
	s, key := d.settings(), "option "+o.Name+" "
	set := func(text string) { d.change(d.settings().With(o.Name, text)) }
	bounds := widget.Scale{Min: o.Min, Max: o.Max, Whole: o.Kind != export.Number}
	if o.Default == "" && slices.Contains([]export.Kind{export.Whole, export.Number, export.Pair, export.Color}, o.Kind) {
		given, automatic := s.Text(o) != "", s.Automatic(o, x.model.Session.Document())
		switch clicked := d.checkbox(x.ui, key+"given", area, given); {
		case clicked && given:
			set("")
		case clicked:
			set(cmp.Or(automatic, firstValue(o)))
		}
		_, area = area.CutLeft(26)
		if !given {
			text := strings.TrimSuffix("Automatic: "+strings.ReplaceAll(automatic, "x", " × "), ": ")
			if o.Kind == export.Color {
				text = "None"
			}
			x.ui.Paint().Text(area, widget.AlignLeft, theme.TextFaint, text)
			return
		}
	}
	switch o.Kind {
	case export.Switch:
		if d.checkbox(x.ui, key, area, s.Bool(o)) {
			set(strconv.FormatBool(!s.Bool(o)))
		}
	case export.Whole, export.Number:
		if o.Max-o.Min <= 256 {
			bounds.Slider = [2]float64{o.Min, o.Max}
		}
		d.fields.Number(key, area, s.Float(o), bounds, func(n float64) { set(strconv.FormatFloat(n, 'f', -1, 64)) })
	case export.Choice:
		choices := o.Choices
		if o.Default == "" {
			choices = append([]string{""}, choices...)
		}
		d.choice(x, key, area, s.Text(o), choices, set)
	case export.Pair:
		width, height := s.Pair(o)
		d.twoNumbers(
			x.ui,
			key,
			area,
			"×",
			[2]int{width, height},
			bounds,
			func(n [2]int, _ int) { set(fmt.Sprintf("%dx%d", n[0], n[1])) },
		)
	case export.Range:
		first, last := s.Frames(x.model.Session.Document())
		d.twoNumbers(x.ui, key, area, "to", [2]int{first, last}, bounds, func(n [2]int, changed int) {
			if n[0] > n[1] {
				n[1-changed] = n[changed]
			}
			if from, to := s.With(o.Name, "").Frames(x.model.Session.Document()); n == [2]int{from, to} && o.Default == "" {
				set("") // so that it follows the duration
			} else {
				set(fmt.Sprintf("%d-%d", n[0], n[1]))
			}
		})
	case export.Color:
		swatch, hex := area.CutLeft(40)
		swatch.Max.X -= 4
		linear := s.Color(o)
		x.ui.Paint().Swatch(swatch, []float64{float64(linear[0]), float64(linear[1]), float64(linear[2]), 1})
		x.ui.Paint().Outline(swatch, theme.Line, 3, 1)
		d.fields.TextField(key, hex, s.Text(o), set)
	case export.Text:
		d.fields.TextField(key, area, s.Text(o), set)
		if s.Text(o) == "" && d.fields.Typing != key {
			_, unset, _ := strings.Cut(o.Help, "(default: ")
			x.ui.Paint().Text(area.Inset(8, 0), widget.AlignLeft, theme.TextFaint, strings.TrimSuffix(unset, ")"))
		}
	}
}

// firstValue is what an option that may be left unset starts from.
func firstValue(o *export.Option) string {
	switch within := func(n float64) float64 { return min(max(n, o.Min), o.Max) }; o.Kind {
	case export.Color:
		return "#000000"
	case export.Pair:
		return fmt.Sprintf("%.0fx%.0[1]f", within(8))
	default:
		return strconv.FormatFloat(within(1), 'f', -1, 64)
	}
}

func (d *Dialog) checkbox(ui *widget.Context, key string, area geom.Rect, checked bool) bool {
	d.places[key], _ = area.CutLeft(area.Height())
	return ui.Checkbox(key, area, checked)
}

func (d *Dialog) twoNumbers(
	ui *widget.Context,
	key string,
	area geom.Rect,
	between string,
	values [2]int,
	bounds widget.Scale,
	set func(values [2]int, changed int),
) {
	ui.Paint().Text(area, widget.AlignCenter, theme.TextFaint, between)
	for i, cell := range widget.Cells(area, 2, 24) {
		d.fields.Number(key+strconv.Itoa(i), cell, float64(values[i]), bounds, func(n float64) {
			values[i] = int(n)
			set(values, i)
		})
	}
}

// choice shows its choices side by side if they fit, and otherwise in a list.
func (d *Dialog) choice(x *Exports, key string, area geom.Rect, current string, choices []string, set func(string)) {
	name := func(choice string) string {
		if extension, is := strings.CutPrefix(choice, "."); is {
			return strings.ToUpper(extension)
		}
		choice = cmp.Or(choice, "automatic")
		return strings.ToUpper(choice[:1]) + choice[1:]
	}
	names, parts := make([]string, len(choices)), widget.Cells(area, len(choices), 2)
	for i, choice := range choices {
		names[i] = name(choice)
	}
	if slices.ContainsFunc(names, func(name string) bool { return x.ui.TextWidth(name)+12 > parts[0].Width() }) {
		if picked, ok := x.ui.Dropdown(key, area, name(current), names); ok {
			set(choices[slices.Index(names, picked)])
		}
		return
	}
	for i, part := range parts {
		t, fill := widget.Sense(key+choices[i], part), theme.Field
		if choices[i] == current {
			fill = theme.Selection
		}
		x.ui.Paint().Fill(part, t.Shade(fill), theme.Rounding)
		x.ui.Paint().Text(part, widget.AlignCenter, theme.Text, names[i])
		if t.Clicked {
			set(choices[i])
		}
	}
}
