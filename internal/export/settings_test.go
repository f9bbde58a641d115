package export

import (
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/effect"
)

func TestFramePathsNumberTheLastRunInTheName(t *testing.T) {
	for pattern, want := range map[string]string{
		"a_####.png": "a_0123.png", "#.png": "123.png", "shot#2/a.png": "shot#2/a.png",
		"take#1_#####%d.png": "take#1_00123%d.png",
	} {
		if got := (Settings{Output: pattern}).FramePath(123); got != want {
			t.Errorf("%s gives %s, want %s", pattern, got, want)
		}
	}
}

func TestFormatsAgreeOnTheirOptions(t *testing.T) {
	kinds := map[string]Kind{}
	for _, format := range Formats() {
		for _, option := range format.Options {
			if kind, seen := kinds[option.Name]; seen && kind != option.Kind || option.Name == outputKey {
				t.Errorf("%s: the name %s has another use", format.Name, option.Name)
			}
			kinds[option.Name] = option.Kind
			if err := option.Check(option.Default); err != nil || option.Help == "" || option.Label == "" {
				t.Errorf("%s: %s is not fully declared: %v", format.Name, option.Name, err)
			}
		}
	}
}

func TestOptionsRefuseBadValues(t *testing.T) {
	for option, values := range map[*Option][]string{
		FramesOption: {"5-2", "-1", "1-", "a-b", "1-2-3", "0-99999999999"}, SizeOption: {"", "0x4", "12", "9x99999"},
		BackgroundOption: {"red", "#fff"}, videoQuality: {"best"}, {Kind: Number, Max: 1}: {"NaN", "2"},
	} {
		for _, value := range values {
			if option.Check(value) == nil {
				t.Errorf("%s takes %q", option.Name, value)
			}
		}
	}
}

func TestStoredSettingsSurviveSavingAndMoveWithTheFile(t *testing.T) {
	here, there := filepath.Join(t.TempDir(), "a.mote"), filepath.Join(t.TempDir(), "a.mote")
	before := effect.New()
	settings := Settings{Format: videoFormat, Output: filepath.Join(filepath.Dir(here), "out", `"é".webm`)}.With("frames", "3-9")
	edited := settings.Store(here).Apply(before)
	if edited.Equal(before) || !edited.SameParticles(before) || before.Export.Options != nil {
		t.Error("the edit must be a change to undo, that needs no simulating")
	}
	doc, err := effect.Parse(there, edited.Marshal())
	if err != nil || !doc.Equal(edited) || doc.Export.Format != "video" {
		t.Fatal(err, string(edited.Marshal()))
	}
	got, err := Stored(doc, there, videoFormat)
	if first, last := got.Frames(doc); err != nil || first != 3 || last != 9 ||
		got.Output != filepath.Join(filepath.Dir(there), "out", `"é".webm`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFaultyStoredValueNamesItsLine(t *testing.T) {
	doc, err := effect.Parse("a.mote", []byte(`{"format": 1, "nodes": {},`+"\n"+`"export": {"png": {"size": 7, "frames": 4}}}`))
	if err != nil {
		t.Fatal(err)
	}
	format, _ := FormatNamed("png")
	got, err := Stored(doc, "a.mote", format)
	if err == nil || !strings.HasPrefix(err.Error(), `a.mote:2: the "size" of the png export`) || got.Text(FramesOption) != "4" {
		t.Errorf("got %+v, %v", got, err)
	}
}
