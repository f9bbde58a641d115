// The lights on particles. render.lights puts their table after that of the materials, so this needs records.glsl.
// Everything is in the view's space. To visit those that reach a point:
//
//	for (Lamp lamp = lampsAt(point, 0.0); nextLamp(lamp);) {
//		sum += lamp.color * max(dot(normal, lamp.towards), 0.0);
//	}

uniform ivec3 lampCells;  // of a sorting.LightGrid; 0 if there are no lights
uniform ivec3 lampTable;  // the texel of the first light, and the words of the grid's starts and of its lists
uniform vec4 lampExtent;  // half the grid's size at depth d is xy + d * zw
uniform vec2 lampDepths;

struct Lamp {
	vec3 towards; // of length 1, but shorter for a lamp within the blur, which shines from all sides
	vec3 color;   // as it arrives

	vec3 point;
	float blur;
	int next, end;
};

int lampWord(int word) { return int(texelOf(materials, word >> 2)[word & 3]); }

// lampsAt starts before the first lamp. The blur is 0 for a surface, and for a cloud about half its radius in metres.
Lamp lampsAt(vec3 point, float blur) {
	Lamp lamp = Lamp(vec3(0), vec3(0), point, blur, 0, 0);
	if (LAMPS && lampCells.x > 0) {
		vec3 share = vec3(0.5 + 0.5 * point.xy / max(lampExtent.xy - point.z * lampExtent.zw, 1e-20),
			(-point.z - lampDepths.x) / (lampDepths.y - lampDepths.x));
		ivec3 cell = clamp(ivec3(clamp(share, 0.0, 1.0) * vec3(lampCells)), ivec3(0), lampCells - 1);
		int start = lampTable.y + (cell.z * lampCells.y + cell.y) * lampCells.x + cell.x;
		lamp.next = lampWord(start);
		lamp.end = lampWord(start + 1);
	}
	return lamp;
}

// nextLamp moves on, and reports whether there was another.
bool nextLamp(inout Lamp lamp) {
	if (!LAMPS || lamp.next >= lamp.end) {
		return false;
	}
	int at = lampTable.x + 2 * lampWord(lampTable.z + lamp.next++);
	vec4 ball = texelOf(materials, at);      // and 1 over the square of its radius
	vec4 shine = texelOf(materials, at + 1); // and the square of look.NearestToLight
	vec3 way = ball.xyz - lamp.point;
	float squared = dot(way, way), share = min(squared * ball.w, 1.0), window = 1.0 - share * share;
	squared += lamp.blur * lamp.blur;
	lamp.towards = way * inversesqrt(max(squared, 1e-20));
	lamp.color = min(shine.rgb * (window * window / max(squared, shine.w)), 65504.0);
	return true;
}
