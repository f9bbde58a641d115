package exporting

import (
	"mote/internal/export"
	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
)

// What the tests in package exporting_test need of the private state.

func (x *Exports) Dialog() *Dialog         { return x.dialog }
func (x *Exports) PreviewPending() bool    { return x.preview.pending() }
func (x *Exports) PreviewSize() geom.Point { return x.preview.size }
func (x *Exports) PreviewFailure() string  { return x.preview.failure }

func (d *Dialog) Settings() export.Settings    { return d.settings() }
func (d *Dialog) Places() map[string]geom.Rect { return d.places }
func (d *Dialog) Fields() []widget.Field       { return d.fields.Drawn }
func (d *Dialog) Outcome() remark              { return d.outcome }
