package flipbook

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteSpriteFrames writes a Godot 4 resource.
func (b *Book) WriteSpriteFrames(w io.Writer, names Names) error {
	text := fmt.Appendf(nil, "[gd_resource type=\"SpriteFrames\" format=3]\n\n"+
		"[ext_resource type=\"Texture2D\" path=%s id=\"1\"]\n\n", GodotString(names.Sheet))
	frames := make([]string, b.Count)
	for i := range frames {
		r := b.Region(i)
		text = fmt.Appendf(text, "[sub_resource type=\"AtlasTexture\" id=\"frame_%d\"]\n"+
			"atlas = ExtResource(\"1\")\nregion = Rect2(%d, %d, %d, %d)\n\n", i, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
		frames[i] = fmt.Sprintf("{\"duration\": 1.0, \"texture\": SubResource(\"frame_%d\")}", i)
	}
	speed := strconv.FormatFloat(b.Rate(), 'f', -1, 64)
	if !strings.Contains(speed, ".") {
		speed += ".0"
	}
	text = fmt.Appendf(text,
		"[resource]\nanimations = [{\n\"frames\": [\n%s\n],\n\"loop\": %t,\n\"name\": &%s,\n\"speed\": %s\n}]\n",
		strings.Join(frames, ",\n"), b.Loop, GodotString(names.Animation), speed)
	_, err := w.Write(text)
	return err
}

// GodotString quotes a text as a Godot resource does.
func GodotString(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r < ' ':
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		default:
			quoted = append(quoted, string(r)...)
		}
	}
	return string(append(quoted, '"'))
}
