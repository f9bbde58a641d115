package effect

import "testing"

func TestAnyCommentComesBackFromItsFile(t *testing.T) {
	start, err := Parse("test", []byte(`{"format": 1, "nodes": {"jet": {"type": "emitter.point"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	kept := map[string]string{"a\r\nb\rc": "a\nb\nc", "a \t\nb \nc": "a\nb\nc", "a\x00\xff": "a\ufffd"}
	for _, text := range []string{
		"plain", "*/ /* // /", "/", `"x": {"type": "system"}, \`, "a\u2028b\u2029c\u0085d", "\n\na\n\n\nb\n", "  in\n\tdent", "炎 🔥",
	} {
		kept[text] = text
	}
	for typed, want := range kept {
		doc := Together("", SetComment("jet", typed), SetHeadComment(typed)).Apply(start)
		read, err := Parse("test", doc.Marshal())
		if err != nil {
			t.Fatalf("%q: %v", typed, err)
		}
		if got := CommentText(read.Nodes["jet"].Comment); got != want || read.HeadComment() != want || !read.Equal(doc) {
			t.Errorf("%q came back as %q, and at the head as %q", typed, got, read.HeadComment())
		}
		if !read.SameParticles(start) {
			t.Errorf("%q needs a compile", typed)
		}
	}
	for _, set := range []func(string) Edit{SetHeadComment, func(text string) Edit { return SetComment("jet", text) }} {
		h := NewHistory(start)
		h.Do(set("note"))
		if !h.Dirty() {
			t.Error("a comment is no change")
		}
		h.Do(set(" \n"))
		if h.Dirty() {
			t.Error("a blank comment was kept")
		}
	}
}

func TestAGroupInputKeepsItsUnitAndSlider(t *testing.T) {
	doc, err := Parse("test", []byte(`{"format": 1, "nodes": {}, "groups": {"g": {"nodes": {},
		"inputs": {"a": {"default": 1, "unit": "m", "slider": [0, 5]}, "b": {"unit": 3, "slider": "wide"}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	inputs := doc.Groups["g"].Inputs
	if inputs[0].Unit != "m" || inputs[0].Slider != [2]float64{0, 5} || len(inputs[1].Extra) != 2 {
		t.Errorf("read %+v", inputs)
	}
	inputs[1].Unit = "s"
	read, err := Parse("test", doc.Marshal())
	if err != nil || !read.Groups["g"].Inputs[0].equal(inputs[0]) || read.Groups["g"].Inputs[1].Unit != "s" {
		t.Errorf("%v in\n%s", err, doc.Marshal())
	}
}
