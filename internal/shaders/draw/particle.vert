// Every kind of particle but metaballs. There are no vertex arrays: a corner follows from its numbers.
// Where blended records have several pieces, an instance is a run of pieces, so that all kinds sort against each
// other in one call. Otherwise it is a whole record.

#include "records.glsl"
#include "depth.glsl"
#include "light.glsl"

uniform int prop;
uniform int mostPieces; // of a blended record
uniform float depthBias; // a render.depthBias

out vec3 place; // in the view's space
out vec3 normal;
out vec2 uv;
centroid out vec2 surfaceUV; // never beyond the triangle, where it could wrap round
out vec4 tint;
out vec3 edge; // a billboard's edge lies where x or y is 1 or -1; a ribbon's z is what bandHere takes
out float erosion;
flat out vec4 picture; // its texture's set, the two layers to blend, and the share of the second
flat out vec4 shading; // lighting, gloss, softness and the erosion's edge
flat out ivec4 traits; // its kind, the sides to draw, and whether it is in the prepass, and drawn for its depth alone
flat out vec2 haze;    // the distortion in pixels, and a phase of its own, which also seeds a cut-out
flat out vec4 plane;   // a flat billboard's normal, and how near it is to a surface that it lies on; otherwise 0

// For a model: its own colour; its light and its cutoff; and the two samplers, and the set and layer of the light's texture.
out vec4 paint;
centroid out vec2 glowUV;
flat out vec4 glow;
flat out ivec4 finish;

// For a ribbon, in pixels: the link's two ends, the particles before and after, and the half width and u at each end.
// For a speck, link holds its middle and half its side.
flat out vec4 link, linkNeighbours, linkValues;
flat out vec4 bladeEnd, colorChange, pieceValues; // see ribbon.glsl

// For a material: the records that the piece lies between, and how far this corner is along and across.
flat out ivec4 between;
out vec2 sharesBetween;
flat out int layer;

out vec2 moved; // see motion.glsl

struct Corner {
	vec3 place, normal, edge;
	vec2 uv, shares;
	vec4 color;
	float erosion;
	int texture;
	bool closed, drawn;
};

Corner cornerAt(vec3 at, Record r) {
	return Corner(at, vec3(0, 0, 1), vec3(0, 0, 1), vec2(0), vec2(0), r.color, r.erosion, 0, false, true);
}

Corner noCorner(Record r) {
	Corner v = cornerAt(vec3(0), r);
	v.drawn = false;
	return v;
}

// sheetOf gives a texture's set, first layer and frames.
vec4 sheetOf(int layer, int which) { return texelOf(materials, int(setting(layer, FIRST_TEXTURE)) + which); }

#include "links.glsl"
#include "deform.glsl"
#include "enlarge.glsl"
#include "billboard.glsl"
#include "mesh.glsl"
#include "speck.glsl"
#include "strand.glsl"
#include "faces.glsl"
#include "motion.glsl"
#include "decal.glsl"

const int quadCorners[6] = int[](0, 1, 2, 2, 1, 3);
const int pieceCorners = TRIANGLE_PIECES ? 3 : 6;

// entryOf finds the blended record that a piece belongs to.
int entryOf(int piece) {
	int last = startOf(1) - 1, lastPiece = int(texelOf(order, last).x) - 1;
	piece = min(piece, lastPiece);
	// Each record has from 1 to mostPieces, which leaves little to search if nearly all have one or the other.
	int after = lastPiece - piece, low = max(piece / mostPieces, last - after);
	for (int high = min(piece, last - after / mostPieces); low < high;) {
		int middle = (low + high) / 2;
		if (int(texelOf(order, middle).x) > piece) {
			high = middle;
		} else {
			low = middle + 1;
		}
	}
	return low;
}

void main() {
	int instance = firstInstance + gl_InstanceID, corner = gl_VertexID, piece = 0;
	if (PIECES) {
		piece = instance * (PIECE_VERTICES / pieceCorners) + gl_VertexID / pieceCorners;
		corner = quadCorners[gl_VertexID % pieceCorners];
	}
	int entry = PIECES ? entryOf(piece) : BLENDED ? instance : startOf(batch) + instance;
	int index = PROP ? prop : int(texelOf(order, entry).y);
	Record r = recordAt(index);
	int kind = int(setting(r.layer, KIND));
	bool pastTheEnd = false;
	if (PIECES) {
		piece -= int(texelOf(order, entry).x);
		pastTheEnd = piece >= 0;
		piece += int(setting(r.layer, PIECE_COUNT));
	} else if (!STRIP) {
		int corners = kind == MESH ? 3 : 6;
		piece = gl_VertexID / corners;
		corner = quadCorners[gl_VertexID % corners];
	}

	// A model that overlaps itself comes twice. In the prepass, the first time lays down its depth.
	bool twice = PIECES && MESHES && setting(r.layer, OVERLAPS) != 0.0, hasPrepass = twice && r.color.a > 0.0 && !r.solid;
	// One that shows both sides also comes twice: for its back faces, and then for its front.
	int sides = SIDED ? int(setting(r.layer, SIDES_DRAWN)) : OUTSIDE;
	bool backFirst = PIECES && sides == BOTH;
	int triangles = int(setting(r.layer, PIECE_COUNT)) / 2;
	bool second = (twice || backFirst) && piece >= triangles;
	piece -= second ? triangles : 0;
	sides = backFirst ? (second ? FRONT : BACK) : sides;

	Corner v = noCorner(r);
	link = linkNeighbours = linkValues = glow = plane = vec4(0);
	bladeEnd = colorChange = pieceValues = vec4(0);
	paint = vec4(1);
	glowUV = vec2(0);
	finish = ivec4(0, 0, -1, 0);
	between = ivec4(index);
	if (pastTheEnd || (IN_PREPASS ? !hasPrepass : second && twice) || (FILTERS && int(setting(r.layer, BLEND)) != MULTIPLY)) {
		v.drawn = false;
	} else if (DECALS != 0) {
		v = decalCorner(r, corner);
	} else if (WITH(MESHES, kind == MESH)) {
		if (WITH(BLENDED, isSpeck(r))) {
			v = speckCorner(r, piece, min(corner, 2));
		} else {
			v = meshCorner(r, piece, CULLS && sides == BACK ? 2 - min(corner, 2) : min(corner, 2));
		}
	} else if (WITH(RIBBONS, kind == RIBBON)) {
		v = ribbonCorner(r, piece, corner);
	} else if (WITH(TUBES, kind == TUBE)) {
		v = tubeCorner(r, piece, corner);
	} else if (WITH(GRIDS, kind == FACES)) {
		v = facesCorner(r, index, piece, corner);
	} else if (BILLBOARDS) {
		v = billboardCorner(r, corner);
	}

	moved = WITH(SHOWS_MOTION, v.drawn && !PROP) ? moveOf(v, r, kind, piece, corner) : vec2(0);
	gl_Position = v.drawn ? projection * vec4(v.place, 1.0) : vec4(2, 2, 2, 1);
	if (CLIP_CONTROL && v.drawn) {
		// In perspective Z is a constant, so a floor of any size loses no precision when it is clipped.
		gl_Position.z = orthographic ? biasedDepth(v.place.z, depthBias) : nearPlane / (1.0 - depthBias * depthTolerance);
	}
	place = v.place;
	normal = v.normal;
	uv = surfaceUV = v.uv;
	tint = v.color;
	edge = v.edge;
	erosion = v.erosion;
	sharesBetween = v.shares;
	layer = r.layer;

	vec4 sheet = sheetOf(r.layer, v.texture);
	float frame = clamp(floor(r.frame), 0.0, sheet.z - 1.0);
	picture = vec4(sheet.x, sheet.y + frame, sheet.y + (frame + 1.0 < sheet.z ? frame + 1.0 : 0.0), fract(r.frame));
	shading = vec4(setting(r.layer, LIGHTING), setting(r.layer, GLOSS),
		setting(r.layer, SOFTNESS), setting(r.layer, EROSION_EDGE));
	sides = sides == OUTSIDE && v.closed && (BLENDED || DISTORTS) && !IN_PREPASS ? FRONT : sides;
	traits = ivec4(kind, sides, int(hasPrepass), int(!second));
	float phase = float(scramble(r.id.x + (uint(piece) << 16)) & 1023u);
	haze = vec2(setting(r.layer, DISTORTION) / metresPerPixel(inView(r.position)), phase);
}
