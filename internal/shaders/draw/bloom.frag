// One step of the bloom: halving the picture, or doubling it back.

uniform sampler2D source;
uniform vec2 pixel;      // the size of one of the target's
uniform vec2 brightPass; // the exposure and the threshold at the first step; else 1 and 0
uniform float radius;    // of the filter, in the target's pixels

out vec4 result;

vec3 tap(vec2 offset) {
	vec3 color = clamp(textureLod(source, (gl_FragCoord.xy + offset * radius) * pixel, 0.0).rgb * brightPass.x, 0.0, 6e4);
	float brightest = max(color.r, max(color.g, color.b)), knee = 0.5 * brightPass.y + 1e-6;
	// The knee lets the glow come in gradually.
	float over = brightest - brightPass.y, eased = clamp(over + knee, 0.0, 2.0 * knee);
	return color * max(over, eased * eased / (4.0 * knee)) / max(brightest, 1e-6);
}

void main() {
	vec3 sum = vec3(0);
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			sum += tap(vec2(x, y)) * float((2 - abs(x)) * (2 - abs(y)));
		}
	}
	result = vec4(sum / 16.0, 1.0);
}
