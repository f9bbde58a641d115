package effect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/diag"
)

// MaxFileSize is the largest effect file that is read, in bytes.
const MaxFileSize = 64 << 20

// MaxNodes is the most nodes that an effect may have, counting each placing of a group.
const MaxNodes = 100_000

var errTooLarge = fmt.Errorf("the file is larger than %d MiB, which is too large for an effect", MaxFileSize>>20)

// Load reads an effect file, or the effect in a bundle. An error is always Problems.
func Load(path string) (*Document, error) { return Read(vfs.At(path)) }

// Read is Load for a file that has been found already, such as a group file that an effect names.
func Read(source vfs.File) (*Document, error) {
	data, err := readFile(source)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("no such file")
		} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("cannot be read: %w", pathErr.Err)
		}
		return nil, diag.Problems{{File: source.String(), Cause: err.Error()}}
	}
	return Parse(source.String(), data)
}

func readFile(source vfs.File) ([]byte, error) {
	if source.InBundle() {
		return source.Read(MaxFileSize)
	}
	// On disk it may be a pipe, whose size is not known until it has been read.
	file, err := source.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("this is a folder, not an effect file")
	} else if err == nil && info.Size() > MaxFileSize {
		return nil, errTooLarge
	}
	return io.ReadAll(io.LimitReader(file, MaxFileSize+1))
}

// Parse reads an effect from the content of a file, which messages call name. An error is always Problems.
// Node types and inputs are not checked here, so that a file with faulty nodes can be opened and mended.
func Parse(name string, data []byte) (*Document, error) {
	var r reader
	doc := r.file(data)
	if len(r.problems) == 0 {
		return doc, nil
	}
	for i := range r.problems {
		r.problems[i].File = name
	}
	slices.SortStableFunc(r.problems, func(a, b diag.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return nil, r.problems
}

// reader turns JSON into a Document, and notes every fault on the way.
type reader struct {
	problems diag.Problems
	node     string // the id of the node being read
}

func (r *reader) fail(at Value, format string, args ...any) {
	r.problems = append(r.problems, diag.Problem{Line: at.Line, Node: r.node, Cause: fmt.Sprintf(format, args...)})
}

// require notes a problem unless ok, and returns ok.
func (r *reader) require(ok bool, value Value, name, want string) bool {
	if !ok {
		r.fail(value, "%s must be %s, not %s", name, want, value.Brief())
	}
	return ok
}

func (r *reader) file(data []byte) *Document {
	if len(data) > MaxFileSize {
		r.fail(Value{}, "%v", errTooLarge)
		return nil
	}
	text, problem := decodeText(data)
	if problem == nil && strings.TrimSpace(text) == "" {
		problem = &diag.Problem{Cause: "the file is empty"}
	}
	var root Value
	if problem == nil {
		if !strings.Contains(text, "\n") {
			text = strings.ReplaceAll(text, "\r", "\n") // or the first // comment would never end
		}
		root, problem = parseJSON(text)
	}
	if problem != nil {
		r.problems = append(r.problems, *problem)
		return nil
	}
	if !r.require(root.Kind == Object, root, "an effect", `an object with "format" and "nodes"`) || !r.format(root) {
		return nil
	}
	return r.document(root)
}

// format is checked first and alone, since the rest of a newer file may mean anything.
func (r *reader) format(root Value) bool {
	format, found := root.member("format")
	switch {
	case !found:
		r.fail(root, `"format" is missing; an effect starts with "format": %d`, Format)
	case format.Kind == Number && format.Number > Format && format.Number == math.Trunc(format.Number):
		r.fail(format, "format %s is newer than this Mote, which reads format %d; update Mote", format.Brief(), Format)
	default:
		return r.require(format.Kind == Number && format.Number == Format, format, `"format"`, strconv.Itoa(Format))
	}
	return false
}

func (v Value) member(name string) (Value, bool) {
	if i := slices.IndexFunc(v.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return v.Fields[i].Value, true
	}
	return Value{}, false
}

// members returns an object's fields. Where names are the user's, {"link": "x"} is an ordinary object.
func (r *reader) members(value Value, name string) []Field {
	if value.Kind == Link {
		return []Field{{Name: "link", Value: Value{Kind: Text, Text: value.Text, Line: value.Line}}}
	}
	r.require(value.Kind == Object, value, name, "an object")
	return value.Fields
}

func (r *reader) document(root Value) *Document {
	doc := New()
	doc.Comments = map[string]string{"": root.Comment}
	for _, field := range root.Fields {
		value, comment := field.Value, field.Value.Comment
		switch field.Name {
		case "format":
		case "fps":
			doc.FPS = r.within(value, `"fps"`, MinFPS, MaxFPS)
		case "duration":
			r.require(value.Kind == Number && value.Number > 0 && value.Number <= MaxDuration, value, `"duration"`,
				fmt.Sprintf("a number of seconds above 0 and at most %d", MaxDuration))
			doc.Duration = value.Number
		case "prewarm":
			doc.Prewarm = r.within(value, `"prewarm"`, 0, MaxPrewarm)
		case "cache":
			doc.Cache, comment = r.cache(value), allComments(value)
		case "groups":
			doc.Groups = map[string]*Group{}
			for _, member := range r.members(value, `"groups"`) {
				doc.Groups[member.Name] = r.group(member.Name, member.Value)
			}
		case "frames":
			doc.Frames = r.frames(value, `"frames"`)
		case "export":
			doc.Export, comment = r.export(value), allComments(value)
		case "seed":
			doc.Seed = r.seed(value)
		case "camera":
			doc.Camera, comment = r.camera(value), allComments(value)
		case "parameters":
			doc.Parameters = map[string]Parameter{}
			for _, member := range r.members(value, `"parameters"`) {
				doc.Parameters[member.Name] = r.parameter(member.Name, member.Value)
			}
		case "nodes":
			for _, member := range r.members(value, `"nodes"`) {
				doc.Nodes[member.Name] = r.readNode("", member.Name, member.Value)
			}
		default:
			doc.Extra = append(doc.Extra, field)
			continue
		}
		doc.Comments[field.Name] = comment
	}
	if _, found := root.member("nodes"); !found {
		r.fail(root, `"nodes" is missing`)
	}
	return doc
}

func (r *reader) within(value Value, name string, low, high float64) float64 {
	r.require(value.Kind == Number && value.Number >= low && value.Number <= high, value, name,
		fmt.Sprintf("a number from %s to %s", NumberOf(low), NumberOf(high)))
	return value.Number
}

func (r *reader) text(value Value, name string) string {
	r.require(value.Kind == Text, value, name, "a string")
	return value.Text
}

func (r *reader) flag(value Value, name string) bool {
	r.require(value.Kind == Bool, value, name, "true or false")
	return value.Bool
}

func (r *reader) bound(value Value, name string) *float64 {
	if !r.require(value.Kind == Number, value, name, "a number") {
		return nil
	}
	return &value.Number
}

func (r *reader) seed(value Value) int64 {
	digits := cmp.Or(value.digits, strconv.FormatFloat(value.Number, 'f', -1, 64))
	seed, err := strconv.ParseInt(digits, 10, 64)
	r.require(value.Kind == Number && err == nil, value, `"seed"`, "a whole number that fits 64 bits with a sign")
	return seed
}

// numbers copies a list of numbers to a slice, and notes a problem unless their lengths agree.
func (r *reader) numbers(value Value, name string, into []float64) {
	numbers, _ := value.Numbers()
	copy(into, numbers)
	if r.require(len(numbers) == len(into), value, name, fmt.Sprintf("a list of %d numbers", len(into))) {
		r.require(max(-slices.Min(numbers), slices.Max(numbers)) <= 1e9, value, name, "within 1e9 of 0")
	}
}

func (r *reader) cache(value Value) Cache {
	cache := DefaultCache
	for _, field := range r.members(value, `"cache"`) {
		switch name := fmt.Sprintf("the cache's %q", field.Name); field.Name {
		case "tolerance":
			cache.Tolerance = r.within(field.Value, name, MinTolerance, MaxTolerance)
		case "max_gap":
			cache.MaxGap = int(r.within(field.Value, name, 1, MaxMaxGap))
			r.require(field.Value.Number == math.Trunc(field.Value.Number), field.Value, name, "a whole number")
		default:
			r.fail(field.Value, `the cache has no setting %q, only "tolerance" and "max_gap"`, field.Name)
		}
	}
	return cache
}

func (r *reader) parameter(id string, value Value) Parameter {
	name := fmt.Sprintf("parameter %q", id)
	parameter := Parameter{Line: value.Line, Comment: allComments(value)}
	given, found := value.member("value")
	keys, _ := value.member("keys")
	keyed := keys.Kind != Null && (keys.Kind != List || len(keys.Items) > 0)
	if !r.require(found || keyed, value, name, `an object with a "value" or "keys"`) {
		return parameter
	}
	for _, field := range value.Fields {
		switch key := fmt.Sprintf("the %q of %s", field.Name, name); field.Name {
		case "value":
			parameter.Value = field.Value
		case "keys":
		case "interpolation":
			parameter.Interpolation = field.Value.Text
			known := field.Value.Kind == Text && slices.Contains(Interpolations, field.Value.Text)
			r.require(known, field.Value, key, `"linear", "smooth" or "step"`)
		case "min":
			parameter.Min = r.bound(field.Value, key)
		case "max":
			parameter.Max = r.bound(field.Value, key)
		default:
			parameter.Extra = append(parameter.Extra, field)
		}
	}
	if err := parameter.Check(given); found && err != nil {
		r.fail(given, "%s: %v", name, err)
	}
	if !keyed {
		return parameter
	}
	parameter.Keys = keys
	if err := parameter.CheckKeys(keys); err != nil {
		r.fail(keys, "%s: %v", name, err)
	} else if sorted, _ := ReadKeys(keys); !found {
		parameter.Value = sorted[0].Value
	}
	return parameter
}

// Check says why the parameter cannot take the value, or returns nil.
func (p Parameter) Check(value Value) error {
	numbers, _ := value.Numbers()
	if value.Kind != Bool && value.Kind != Number && len(numbers) != 3 && len(numbers) != 4 {
		return fmt.Errorf("the value must be a number, true, false, or a list of 3 or 4 numbers, not %s", value.Brief())
	}
	if p.Min != nil && p.Max != nil && *p.Min > *p.Max {
		return fmt.Errorf(`"min" (%s) is above "max" (%s)`, NumberOf(*p.Min), NumberOf(*p.Max))
	}
	for _, n := range numbers {
		if p.Min != nil && n < *p.Min {
			return fmt.Errorf("%s is below the minimum, %s", NumberOf(n), NumberOf(*p.Min))
		}
		if p.Max != nil && n > *p.Max {
			return fmt.Errorf("%s is above the maximum, %s", NumberOf(n), NumberOf(*p.Max))
		}
	}
	return nil
}

// readNode reads one node. Messages put prefix before its id.
func (r *reader) readNode(prefix, id string, value Value) *Node {
	r.node = prefix + id
	defer func() { r.node = "" }()
	node := &Node{Line: value.Line, Comment: value.Comment}
	if id == "" {
		r.fail(value, "a node's id cannot be empty")
	}
	if !r.require(value.Kind == Object, value, "a node", `an object with a "type"`) {
		return node
	}
	for _, field := range value.Fields {
		switch field.Name {
		case "type":
			node.Type = r.text(field.Value, `"type"`)
		case "at":
			node.At = new([2]float64)
			r.numbers(field.Value, `"at"`, node.At[:])
		case "inputs":
			node.Inputs = r.named(field)
		case "stream":
			node.Stream = r.text(field.Value, `"stream"`)
		case "muted":
			node.Muted = r.flag(field.Value, `"muted"`)
		case "solo":
			node.Solo = r.flag(field.Value, `"solo"`)
		case "attributes":
			node.Attributes = r.named(field)
		default:
			node.Extra = append(node.Extra, field)
			continue
		}
		node.Comment = joinComments(node.Comment, field.Value.Comment)
	}
	if _, found := value.member("type"); !found {
		r.fail(value, `"type" is missing`)
	}
	return node
}

func (r *reader) named(field Field) map[string]Value {
	values := map[string]Value{}
	for _, member := range r.members(field.Value, strconv.Quote(field.Name)) {
		values[member.Name] = member.Value
	}
	return values
}
