package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mote/internal/export"
	"mote/internal/ui/geom"
)

// optionRows draws a row for each option in the format's table, so a new one needs no code here.
func (d *exportDialog) optionRows(e *editor, col *column) {
	s := d.settings()
	withFont(e.fonts.regular[smallText], func() { col.paragraph(prose(s.Format.Help), colorTextSoft) })
	col.take(8)
	row := func(label, help string) geom.Rect {
		col.take(5)
		name, control := col.take(fieldHeight).CutLeft(min(136, col.rest.Width()*0.42))
		if paint().text(name, alignLeft, colorText, label); hovering(name) {
			e.tooltip(help)
		}
		return control
	}
	if len(s.Format.Extensions) > 1 {
		d.choice(e, "extension", row("File type", "The output's extension."), s.Extension(), s.Format.Extensions, func(extension string) {
			d.setOutput(strings.TrimSuffix(s.Output, filepath.Ext(s.Output)) + extension)
		})
	}
	for _, option := range s.Format.Options {
		d.optionControl(e, option, row(option.Label, sentence(prose(option.Help))))
	}
}

func (d *exportDialog) optionControl(e *editor, o *export.Option, area geom.Rect) {
	s, key := d.settings(), "option "+o.Name+" "
	set := func(text string) { d.change(d.settings().With(o.Name, text)) }
	bounds := scale{min: o.Min, max: o.Max, whole: o.Kind != export.Number}
	if o.Default == "" && slices.Contains([]export.Kind{export.Whole, export.Number, export.Pair, export.Color}, o.Kind) {
		given, automatic := s.Text(o) != "", s.Automatic(o, e.session.Document())
		switch clicked := d.checkbox(key+"given", area, given); {
		case clicked && given:
			set("")
		case clicked:
			set(cmp.Or(automatic, firstValue(o)))
		}
		if _, area = area.CutLeft(26); !given {
			text := strings.TrimSuffix("Automatic: "+strings.ReplaceAll(automatic, "x", " × "), ": ")
			if o.Kind == export.Color {
				text = "None"
			}
			paint().text(area, alignLeft, colorTextFaint, text)
			return
		}
	}
	switch o.Kind {
	case export.Switch:
		if d.checkbox(key, area, s.Bool(o)) {
			set(strconv.FormatBool(!s.Bool(o)))
		}
	case export.Whole, export.Number:
		if o.Max-o.Min <= 256 {
			bounds.slider = [2]float64{o.Min, o.Max}
		}
		d.fields.number(key, area, s.Float(o), bounds, func(n float64) { set(strconv.FormatFloat(n, 'f', -1, 64)) })
	case export.Choice:
		choices := o.Choices
		if o.Default == "" {
			choices = append([]string{""}, choices...)
		}
		d.choice(e, key, area, s.Text(o), choices, set)
	case export.Pair:
		width, height := s.Pair(o)
		d.twoNumbers(key, area, "×", [2]int{width, height}, bounds, func(n [2]int, _ int) { set(fmt.Sprintf("%dx%d", n[0], n[1])) })
	case export.Range:
		first, last := s.Frames(e.session.Document())
		d.twoNumbers(key, area, "to", [2]int{first, last}, bounds, func(n [2]int, changed int) {
			if n[0] > n[1] {
				n[1-changed] = n[changed]
			}
			if from, to := s.With(o.Name, "").Frames(e.session.Document()); n == [2]int{from, to} && o.Default == "" {
				set("") // so that it follows the duration
			} else {
				set(fmt.Sprintf("%d-%d", n[0], n[1]))
			}
		})
	case export.Color:
		swatch, hex := area.CutLeft(40)
		swatch.Max.X -= 4
		linear := s.Color(o)
		paint().swatch(swatch, []float64{float64(linear[0]), float64(linear[1]), float64(linear[2]), 1})
		paint().outline(swatch, colorLine, 3, 1)
		d.fields.textField(key, hex, s.Text(o), set)
	case export.Text:
		if d.fields.textField(key, area, s.Text(o), set); s.Text(o) == "" && d.fields.typing != key {
			_, unset, _ := strings.Cut(o.Help, "(default: ")
			paint().text(area.Inset(8, 0), alignLeft, colorTextFaint, strings.TrimSuffix(unset, ")"))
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

func (d *exportDialog) checkbox(key string, area geom.Rect, checked bool) bool {
	d.places[key], _ = area.CutLeft(area.Height())
	return checkbox(key, area, checked)
}

func (d *exportDialog) twoNumbers(key string, area geom.Rect, between string, values [2]int, bounds scale, set func(values [2]int, changed int)) {
	paint().text(area, alignCenter, colorTextFaint, between)
	for i, cell := range cells(area, 2, 24) {
		d.fields.number(key+strconv.Itoa(i), cell, float64(values[i]), bounds, func(n float64) {
			values[i] = int(n)
			set(values, i)
		})
	}
}

// choice shows its choices side by side if they fit, and otherwise in a list.
func (d *exportDialog) choice(e *editor, key string, area geom.Rect, current string, choices []string, set func(string)) {
	name := func(choice string) string {
		if extension, is := strings.CutPrefix(choice, "."); is {
			return strings.ToUpper(extension)
		}
		choice = cmp.Or(choice, "automatic")
		return strings.ToUpper(choice[:1]) + choice[1:]
	}
	names, parts := make([]string, len(choices)), cells(area, len(choices), 2)
	for i, choice := range choices {
		names[i] = name(choice)
	}
	if slices.ContainsFunc(names, func(name string) bool { return textWidth(name)+12 > parts[0].Width() }) {
		if picked, ok := e.dropdown(key, area, name(current), names); ok {
			set(choices[slices.Index(names, picked)])
		}
		return
	}
	for i, part := range parts {
		t, fill := sense(key+choices[i], part), colorField
		if choices[i] == current {
			fill = colorSelection
		}
		paint().fill(part, t.shade(fill), rounding)
		if paint().text(part, alignCenter, colorText, names[i]); t.clicked {
			set(choices[i])
		}
	}
}
