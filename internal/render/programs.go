package render

import (
	"fmt"
	"strconv"
	"strings"

	"mote/internal/asset/texture"
	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/shaders"
	"mote/internal/sorting"
)

// Every sampler has a texture unit of its own, so that a pass disturbs no other's.
const (
	texturesUnit = iota
	recordsUnit  = iota + textureSets - 1
	poolUnit
	orderUnit
	commandsUnit
	materialsUnit
	verticesUnit
	linksUnit
	twistsUnit
	numbersUnit
	depthUnit
	prepassUnit
	liquidColorUnit
	liquidDepthUnit
	anchorsUnit
	hitsUnit
	sceneUnit
	warpUnit
	glowUnit
	backplateUnit
	tintsUnit
	solidSamplesUnit
	samplesUnit // and the next three
	unitCount   = samplesUnit + 4
)

// A host's picture has no backplate.
const hostUnit = backplateUnit

var samplerUnits = func() map[string]int {
	units := map[string]int{
		"records": recordsUnit, "order": orderUnit, "commands": commandsUnit,
		"materials": materialsUnit, "vertices": verticesUnit, "numbers": numbersUnit, "tints": tintsUnit,
		"pool": poolUnit, "links": linksUnit, "solidDepth": depthUnit, "anchors": anchorsUnit, "hits": hitsUnit,
		"twists": twistsUnit, "prepass": prepassUnit, "liquidColor": liquidColorUnit, "liquidDepth": liquidDepthUnit,
		"scene": sceneUnit, "warp": warpUnit, "glow": glowUnit, "source": glowUnit, "backplate": backplateUnit,
		"solidSamples": solidSamplesUnit, "hosts": hostUnit,
	}
	for i := range textureSets {
		units["textures["+strconv.Itoa(i)+"]"] = texturesUnit + i
	}
	for i := range 4 {
		units["samples["+strconv.Itoa(i)+"]"] = samplesUnit + i
	}
	return units
}()

// features say which parts of particle.vert and particle.frag a draw call needs. The driver drops the rest.
type features uint64

const (
	billboards features = 1 << iota
	meshes
	ribbons
	tubes
	grids
	turned // some billboard does not simply face the camera
	blended
	asStrip  // an instance is one quad of four corners
	inPieces // a blended record can be several instances
	isProp
	flipbooks
	erodes
	lit
	soft
	distorts
	diagnostic
	wireframe
	inPrepass     // only the opaque parts of models that overlap themselves
	aroundPrepass // all else, on one side of the prepass's depth
	inTriangles   // each piece is one triangle, and not two
	cutOuts       // some model has a cutoff, and a texture with alpha
	clipControl   // see depthScale
	warpsFrames   // some layer has a look.MotionMap
	normalMaps
	sixWays
	showsMotion // see look.Content.Motion
	sided       // some layer chooses its sides
	sharp       // or the nearest filter
	cutsOff     // or has a cutoff
	darkens     // or multiplies or subtracts
	filters     // only the factors of the layers that multiply are drawn
	aliased
	shapedStrands // some ribbon or tube has flat caps or tiles
	curves        // or is smooth
	blades        // some ribbon has an axis
	facingRibbons // or faces the camera
	lamps         // some layer is of lights
	posed         // some model plays a clip
	culls         // the rasteriser drops the side that is not drawn; see drawsOneSide

	// These are macros, since they add declarations.
	writesDepth // in the fragment shader
	shades      // some layer has code for each pixel
	deforms     // or for each vertex
	multiplies  // the blend takes a second colour
	decals
)

var featureNames = [...]string{
	"BILLBOARDS", "MESHES", "RIBBONS", "TUBES", "GRIDS", "TURNED", "BLENDED", "STRIP", "PIECES", "PROP",
	"FLIPBOOKS", "ERODES", "LIT", "SOFT", "DISTORTS", "DIAGNOSTIC", "WIREFRAME", "IN_PREPASS", "AROUND_PREPASS",
	"TRIANGLE_PIECES", "CUT_OUTS", "CLIP_CONTROL", "WARPS_FRAMES", "NORMAL_MAPS", "SIX_WAYS", "SHOWS_MOTION",
	"SIDED", "SHARP", "CUTS_OFF", "DARKENS", "FILTERS", "ALIASED",
	"SHAPED_STRANDS", "CURVES", "BLADES", "FACING_RIBBONS", "LAMPS", "POSED", "CULLS",
}

// variant names a program.
type variant struct {
	vertex, fragment string
	features         features
	sets             setMask
	code             surfaceCode
	pass, outputs    int // for metaballs and liquids
}

var gridProgram = variant{vertex: "grid.vert", fragment: "grid.frag"}

func screenProgram(fragment string) variant {
	return variant{vertex: "screen.vert", fragment: fragment}
}

func (v variant) definitions() string {
	var text strings.Builder
	if v.features&multiplies != 0 {
		text.WriteString("#ifdef GL_ES\n#extension GL_EXT_blend_func_extended : require\n#endif\n")
	}
	// A shader that writes the mask is slower, even if it never clears a bit.
	if v.features&decals != 0 || v.features&cutOuts != 0 && (v.features&blended == 0 || v.features&inPrepass != 0) {
		text.WriteString("#ifndef GL_ES\n#extension GL_ARB_sample_shading : enable\n#endif\n#define MASKS_SAMPLES 1\n")
	} else {
		text.WriteString("#define MASKS_SAMPLES 0\n")
	}
	for i, name := range [...]string{"WRITES_DEPTH", "SHADES", "DEFORMS", "MULTIPLIES", "DECALS"} {
		fmt.Fprintf(&text, "#define %s %v\n", name, truth(v.features&(writesDepth<<i) != 0))
	}
	for i, name := range featureNames {
		fmt.Fprintf(&text, "const bool %s = %t;\n", name, v.features&(1<<i) != 0)
	}
	for r, name := range readingNames {
		fmt.Fprintf(&text, "#define %s %d\n", name, v.sets.of(reading(r)))
	}
	fmt.Fprintf(&text, "#define PASS %d\n#define OUTPUTS %d\n", v.pass, v.outputs)
	return text.String() + commonDefinitions
}

var commonDefinitions = func() string {
	var text strings.Builder
	define := func(first int, names ...string) {
		for i, name := range names {
			fmt.Fprintf(&text, "#define %s %d\n", name, first+i)
		}
	}
	define(int(look.Billboard), "BILLBOARD", "MESH", "RIBBON", "TUBE", "FACES", "METABALL")
	define(int(look.ToCamera), "TO_CAMERA", "ALONG_VELOCITY", "ABOUT_AXIS", "FLAT")
	define(int(look.Filmic), "FILMIC", "SHOULDER")
	define(int(look.Lighting), "LIGHTING", "GLOSS", "SOFTNESS", "EROSION_EDGE", "PIVOT_X", "PIVOT_Y", "DISTORTION", "LONGEST",
		"SCALE_X", "SCALE_Y", "SCALE_Z", "REACH", "CENTER_X", "CENTER_Y", "CENTER_Z", "CUTOFF")
	define(int(look.Multiply), "MULTIPLY", "SUBTRACT")
	define(int(look.Outside), "OUTSIDE", "BOTH", "FRONT", "BACK")
	define(blendWord, "BLEND", "SIDES_DRAWN", "NEAREST", "OWN_UV")
	define(int(look.MotionX), "MOTION_X", "MOTION_Y", "BUMP_X", "BUMP_Y", "EMISSION")
	define(int(look.MotionMap), "MOTION_MAP", "NORMAL_MAP", "SIX_WAY_POSITIVE", "SIX_WAY_NEGATIVE")
	define(look.MotionRest, "MOTION_REST")
	define(look.MotionSwing, "MOTION_SWING")
	define(firstMapWord, "FIRST_MAP")
	define(firstStageWord, "FIRST_STAGE")
	define(firstNumberWord, "FIRST_NUMBER")
	define(posesWord, "POSES")
	define(kindWord, "KIND", "FACING", "FIRST_TEXTURE", "FIRST_TRIANGLE", "PIECE_COUNT",
		"CLOSED", "OWN_TEXTURES", "LINKED", "OVERLAPS")
	define(summableWord, "SUMMABLE")
	define(flatCapsWord, "FLAT_CAPS", "TILED", "LINK_PIECES")
	define(look.TilePeriod, "TILE_PERIOD")
	define(thicknessWord, "THICKNESS")
	define(flatWord, "FLAT_MODEL")
	define(sidesWord, "SIDES")
	define(middleWord, "MIDDLE")
	fmt.Fprintf(&text, "#define THINNEST_SOLID %e\n", sorting.ThinnestSolid)
	define(int(texture.Clamp), "CLAMP", "MIRROR")
	define(pieceVertices, "PIECE_VERTICES")
	define(samples, "SAMPLES")
	define(texels.RowBits, "ROW_BITS")
	fmt.Fprintf(&text, "#define SOLID_ALPHA %v\n", look.SolidAlpha)
	define(materialWords/4, "MATERIAL_TEXELS")
	define(look.ErosionBits, "EROSION_BITS")
	define(look.FrameSteps, "FRAME_STEPS")
	define(look.TubeSides, "TUBE_SIDES")
	define(textureSets, "TEXTURE_SETS")
	return text.String()
}()

// program is a linked pair of shaders.
type program struct {
	id        uint32
	locations map[string]int32
}

// at returns a uniform's location, or -1, which GL ignores, if the driver has dropped it.
func (p *program) at(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

func (p *program) setBool(name string, on bool) {
	value := int32(0)
	if on {
		value = 1
	}
	gl.Uniform1i(p.at(name), value)
}

func linkProgram(v variant, in shaders.Dialect) (*program, error) {
	definitions := v.definitions()
	vertex, err := shaders.Draw(in, v.vertex, definitions, v.code.vertex)
	if err != nil {
		return nil, err
	}
	fragment, err := shaders.Draw(in, v.fragment, definitions, v.code.fragment)
	if err != nil {
		return nil, err
	}
	p := &program{locations: map[string]int32{}}
	p.id, err = glutil.Program(v.vertex+" + "+v.fragment, glutil.Vertex(vertex), glutil.Fragment(fragment))
	if err != nil {
		return nil, err
	}
	if block := gl.GetUniformBlockIndex(p.id, gl.Str("Frame\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(p.id, block, frameBinding)
	}
	gl.UseProgram(p.id)
	for name, unit := range samplerUnits {
		gl.Uniform1i(p.at(name), int32(unit))
	}
	return p, nil
}

// programs compiles each variant when it is first used.
type programs struct {
	linked      map[variant]*program
	vertexArray uint32 // empty, but a core context draws nothing without one
}

func newPrograms() programs {
	return programs{linked: map[variant]*program{}, vertexArray: generate(gl.GenVertexArrays)}
}

func (all *programs) use(v variant) (p *program, err error) {
	p = all.linked[v]
	if p == nil {
		p, err = linkProgram(v, dialect)
		if err != nil {
			return nil, err
		}
		all.forgetEdited(v)
		all.linked[v] = p
	}
	gl.UseProgram(p.id)
	gl.BindVertexArray(all.vertexArray)
	return p, nil
}

// forgetEdited frees the programs of other materials than a variant's, once edits have left many behind.
func (all *programs) forgetEdited(latest variant) {
	const mostKept = 64
	if len(all.linked) < mostKept {
		return
	}
	for v, p := range all.linked {
		if v.code != (surfaceCode{}) && v.code != latest.code {
			gl.DeleteProgram(p.id)
			delete(all.linked, v)
		}
	}
}

func (all *programs) close() {
	for _, p := range all.linked {
		gl.DeleteProgram(p.id)
	}
	release(gl.DeleteVertexArrays, all.vertexArray)
}
