package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"mote/internal/charset"
	"mote/internal/jsonc"
	"mote/internal/sysmem"
)

// gltfDocument is the part of glTF's JSON that describes a mesh and its clips.
// Sizes are 32 bits wide, so that their products fit a uint64.
type gltfDocument struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []gltfNode
	Meshes             []struct {
		Primitives []gltfPrimitive
		Weights    []float64
	}
	Animations  []json.RawMessage // each is decoded apart, so that a broken one spoils nothing else
	Accessors   []gltfAccessor
	BufferViews []struct {
		Buffer                             int
		ByteOffset, ByteLength, ByteStride uint32
	}
	Buffers []struct {
		URI        string
		ByteLength uint32
	}
	Materials []gltfMaterial
	Skins     []struct {
		Joints              []int
		InverseBindMatrices *int
	}
	Textures []struct {
		Source, Sampler *int
		Extensions      struct {
			WebP struct{ Source *int } `json:"EXT_texture_webp"`
		}
	}
	Samplers []struct{ WrapS, WrapT, MagFilter int }
	Images   []struct {
		URI, MIMEType string
		BufferView    *int
	}
}

type gltfNode struct {
	Name                                 gltfName
	Children                             []int
	Mesh, Skin                           *int
	Matrix, Translation, Rotation, Scale []float64
	Weights                              []float64
	Extensions                           struct {
		Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
		Visibility struct{ Visible *bool }             `json:"KHR_node_visibility"`
	}
}

type gltfPrimitive struct {
	Attributes              map[string]int
	Targets                 []map[string]int
	Indices, Material, Mode *int
	Extensions              map[string]json.RawMessage
}

type gltfAccessor struct {
	BufferView        *int
	ByteOffset, Count uint32
	ComponentType     int
	Normalized        bool
	Type              string
	Sparse            *gltfSparse
}

type gltfSparse struct {
	Count           uint32
	Indices, Values struct {
		BufferView, ComponentType int
		ByteOffset                uint32
	}
}

type gltfMaterial struct {
	PBRMetallicRoughness struct {
		BaseColorFactor  *[4]float32
		BaseColorTexture *gltfTextureUse
	}
	AlphaMode       string
	AlphaCutoff     *float32
	EmissiveFactor  [3]float32
	EmissiveTexture *gltfTextureUse
	Extensions      struct {
		Strength           struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Unlit              *struct{}                           `json:"KHR_materials_unlit"`
		SpecularGlossiness *struct {
			DiffuseFactor  *[4]float32
			DiffuseTexture *gltfTextureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type gltfTextureUse struct {
	Index, TexCoord int
	Extensions      struct {
		Transform *gltfUVTransform `json:"KHR_texture_transform"`
	}
}

type gltfUVTransform struct {
	Offset   [2]float64
	Rotation float64
	Scale    *[2]float64
	TexCoord *int
}

// element returns one of a document's elements, or an error that names it.
func element[T any](list []T, kind string, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("%s %d does not exist: the file has %d", kind, index, len(list))
	}
	return &list[index], nil
}

// splitGLB returns a file's JSON and its binary chunk. It goes by content, since the two extensions get mixed up.
func splitGLB(data []byte) (text string, chunk []byte, err error) {
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return charset.Decode(data), nil, nil
	}
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize+chunkHeaderSize {
		return "", nil, errors.New("the file is cut short, within its header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return "", nil, fmt.Errorf("glTF %d is not supported; export as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return "", nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", len(data), length)
	}
	var jsonChunk []byte
	for rest := data[headerSize:max(length, headerSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderSize])
		rest = rest[chunkHeaderSize:]
		if size > int64(len(rest)) {
			return "", nil, fmt.Errorf("chunk %q is cut short: it has %d of its %d bytes", kind, len(rest), size)
		}
		switch {
		case kind == "JSON" && jsonChunk == nil:
			jsonChunk = rest[:size]
		case kind == "BIN\x00" && chunk == nil:
			chunk = rest[:size]
		}
		rest = rest[size:]
	}
	if jsonChunk == nil {
		return "", nil, errors.New("the file has no JSON chunk")
	}
	return strings.TrimRight(charset.Decode(jsonChunk), "\x00"), chunk, nil
}

// decode checks the version first, because glTF 1 would otherwise fail as JSON of the wrong shape.
func (d *gltfDocument) decode(written string) error {
	var header struct {
		Asset              struct{ Version json.RawMessage }
		ExtensionsRequired []string
	}
	// The text is copied three times over, and each object may become a node and its placement.
	const objectSize = 512
	if err := sysmem.Check(3*int64(len(written)) + objectSize*int64(strings.Count(written, "{"))); err != nil {
		return err
	}
	text, err := jsonc.Standardize(written, plainInteger)
	if err != nil {
		return err
	}
	if err := decodeJSON(text, &header); err != nil {
		return err
	}
	switch version := strings.Trim(string(header.Asset.Version), `"`); {
	case version == "":
		return errors.New("not glTF 2.0: asset.version is missing")
	case version != "2" && !strings.HasPrefix(version, "2."):
		return fmt.Errorf("glTF %.20s is not supported; export as glTF 2.0", version)
	}
	for _, name := range header.ExtensionsRequired {
		if err := checkExtension(name); err != nil {
			return err
		}
	}
	return decodeJSON(text, d)
}

func decodeJSON(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(fault.Error(), "unexpected end") {
			return fmt.Errorf("line %d: the file is cut short", lineAt(fault.Offset))
		}
		return fmt.Errorf("line %d: not valid JSON: %w", lineAt(fault.Offset), err)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: unexpected %.40s for %q", lineAt(fault.Offset), fault.Value, strings.ToLower(fault.Field))
	}
	return err
}
