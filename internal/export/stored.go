package export

import (
	"fmt"
	"path/filepath"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/diag"
	"mote/internal/effect"
)

const outputKey = "output"

// Stored returns the settings that a document, read from file, keeps for a format. If some are faulty, it
// returns the others with an error that names the first. Options that it does not know are left for a newer Mote.
// A bundle may come from a stranger, so it must not choose where files are written.
func Stored(doc *effect.Document, file string, format *Format) (Settings, error) {
	s := Settings{Format: format}
	var fault error
	for _, field := range doc.Export.Options[format.Name] {
		text := field.Value.Text
		if field.Value.Kind != effect.Text {
			text = field.Value.String()
		}
		if option := format.Option(field.Name); option != nil {
			if err := option.Check(text); err == nil {
				s = s.With(option.Name, text)
			} else if fault == nil {
				fault = diag.Problem{File: file, Line: field.Value.Line,
					Cause: fmt.Sprintf("the %q of the %s export cannot be %s: %v", field.Name,
						format.Name, field.Value.Brief(), err)}
			}
		} else if field.Name == outputKey && field.Value.Kind == effect.Text && text != "" && !vfs.At(file).InBundle() {
			s.Output = filepath.FromSlash(text)
			if !filepath.IsAbs(s.Output) {
				s.Output = filepath.Join(filepath.Dir(file), s.Output)
			}
		}
	}
	return s, fault
}

// Store is the edit that keeps the settings in a document, whose file is "" if it has none yet.
// Every option that has a value is written, so that a later change of a default changes no export.
func (s Settings) Store(file string) effect.Edit {
	var fields []effect.Field
	if s.Output != "" {
		fields = append(fields, effect.Field{Name: outputKey, Value: effect.TextOf(effect.PathFrom(file, s.Output))})
	}
	for _, option := range s.Format.Options {
		text := s.Text(option)
		if text == "" || option.Check(text) != nil {
			continue
		}
		value := effect.TextOf(text)
		switch option.Kind {
		case Switch:
			value = effect.BoolOf(s.Bool(option))
		case Whole, Number:
			value = effect.NumberOf(s.Float(option))
		default:
		}
		fields = append(fields, effect.Field{Name: option.Name, Value: value})
	}
	return effect.SetExport(s.Format.Name, fields)
}

// Suggest is an output beside an effect's file, and named after it.
func (f *Format) Suggest(file string) string {
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	if f.Sequence {
		stem += "_####"
	}
	return stem + f.Extensions[0]
}
