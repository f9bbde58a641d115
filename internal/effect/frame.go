package effect

import (
	"fmt"
	"slices"
)

// Frame is a titled rectangle behind some nodes on the canvas. It is a comment, and changes no particle.
type Frame struct {
	Title    string
	At, Size [2]float64
	Color    string // a name; the editor shows one that it does not know as grey
	Extra    []Field
	Comment  string
}

func (f Frame) equal(other Frame) bool {
	return f.Title == other.Title && f.At == other.At && f.Size == other.Size &&
		f.Color == other.Color && equalFields(f.Extra, other.Extra)
}

// SetFrames replaces the comment frames.
func SetFrames(label string, frames []Frame) Edit {
	return Edit{label, func(d *Document) { d.Frames = frames }}
}

// sameFrames reports whether two documents with the same groups have the same frames, in those too.
func (d *Document) sameFrames(other *Document) bool {
	for name, group := range d.Groups {
		if !slices.EqualFunc(group.Frames, other.Groups[name].Frames, Frame.equal) {
			return false
		}
	}
	return slices.EqualFunc(d.Frames, other.Frames, Frame.equal)
}

func (r *reader) frames(value Value, name string) (frames []Frame) {
	r.require(value.Kind == List, value, name, "a list")
	for i, item := range value.Items {
		frames = append(frames, r.frame(item, fmt.Sprintf("frame %d", i+1)))
	}
	return frames
}

func (r *reader) frame(value Value, name string) Frame {
	const farthest = 1e7
	frame := Frame{Size: [2]float64{320, 200}, Comment: allComments(value)}
	pair := func(value Value, key string, least float64) (pair [2]float64) {
		numbers, ok := value.Numbers()
		ok = ok && len(numbers) == 2 && slices.Min(numbers) >= least && slices.Max(numbers) <= farthest
		r.require(ok, value, key, fmt.Sprintf("two numbers from %.0f to %.0f", least, farthest))
		copy(pair[:], numbers)
		return pair
	}
	for _, field := range r.members(value, name) {
		switch key := fmt.Sprintf("the %q of %s", field.Name, name); field.Name {
		case "title":
			frame.Title = r.text(field.Value, key)
		case "color":
			frame.Color = r.text(field.Value, key)
		case "at":
			frame.At = pair(field.Value, key, -farthest)
		case "size":
			frame.Size = pair(field.Value, key, 1)
		default:
			frame.Extra = append(frame.Extra, field)
		}
	}
	return frame
}

// framesEntry gives each frame a line, so that moving one changes one line.
func framesEntry(frames []Frame) entry {
	all := entry{name: "frames", line: "[]"}
	for _, f := range frames {
		fields := []Field{{"title", TextOf(f.Title)}, {"at", NumbersOf(f.At[:]...)}, {"size", NumbersOf(f.Size[:]...)}}
		if f.Color != "" {
			fields = append(fields, Field{"color", TextOf(f.Color)})
		}
		all.items = append(all.items,
			entry{comment: f.Comment, line: Value{Kind: Object, Fields: append(fields, f.Extra...)}.String()})
	}
	return all
}

func appendItems(out []byte, items []entry, indent string) []byte {
	out = append(out, "[\n"...)
	for i, item := range items {
		out = append(appendComment(out, item.comment, indent+"  "), indent+"  "+item.line...)
		if i < len(items)-1 {
			out = append(out, ',')
		}
		out = append(out, '\n')
	}
	return append(out, indent+"]"...)
}
