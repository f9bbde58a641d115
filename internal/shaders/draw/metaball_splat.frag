// What one ball adds to a pixel, in the pass that PASS names.

#include "metaball.glsl"

uniform sampler2D anchors, hits;
uniform int channel; // the anchor that pass 3 finds

flat in vec4 ball;
flat in vec4 tint;

layout(location = 0) out vec4 results[OUTPUTS];

vec4 cubed(vec4 q) { return max(q, 0.0) * q * q; }

void main() {
	Ray ray = pixelRay();
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	float closest = dot(ball.xyz - ray.from, ray.along);
	vec3 miss = (ray.from + closest * ray.along - ball.xyz) / ball.w;
	float peak = 1.0 - dot(miss, miss);
	if (peak <= 0.0) {
		discard;
	}
#if PASS == 0 || PASS == 3
	// Where three balls or fewer make a surface, one of them has it within its shell.
	vec3 depths = peak - vec3(0.0, pow(level() / 3.0, 1.0 / 3.0), 1.0 - 1.0 / (reach * reach));
	results[0] = vec4(nothing);
	if (again) {
		// Only shells matter that lie between the end of the first search and what that found.
		vec2 known = texelFetch(hits, pixel, 0).xy;
		float chord = ball.w * sqrt(max(depths.y, 0.0));
		if (depths.y <= 0.0 || closest + chord <= -known.y || closest - chord >= known.x) {
			discard;
		}
		results[0].xy = vec2(anchor(max(closest - chord, -known.y), ball.w));
	} else {
		for (int i = 0; i < 3; i++) {
			if (depths[i] > 0.0) {
				results[0][i] = anchor(closest - ball.w * sqrt(depths[i]), ball.w);
			}
		}
		results[0].w = depths.y > 0.0 ? -results[0].y : nothing;
	}
#if PASS == 3
	// The less the anchor, the nearer its depth.
	float own = results[0][channel], rank = 0.5 + 0.5 * own / (abs(own) + targetDistance);
	gl_FragDepth = orthographic ? rank : 1.0 - rank;
#endif
#elif PASS == 1
	vec4 found = texelFetch(anchors, pixel, 0);
	if (found.x >= nothing) {
		discard;
	}
	vec4 w = windows(found);
	vec4 a = (w.x - closest + w.y * vec4(0, 1, 2, 3)) / ball.w;
	vec4 b = clamp((w.z - closest + w.w * vec4(0, 1, 2, 3)) / ball.w, -1e3, 1e3);
	results[0] = cubed(peak - a * a);
	results[2] = cubed(peak - b * b);
	a += 4.0 * w.y / ball.w;
	b = clamp(b + 4.0 * w.w / ball.w, -1e3, 1e3);
	results[1] = cubed(peak - a * a);
	results[3] = cubed(peak - b * b);
#else
	vec3 offset = miss + ray.along * min((texelFetch(hits, pixel, 0).x - closest) / ball.w, 2.0);
	float q = 1.0 - dot(offset, offset);
	if (q <= 0.0) {
		discard;
	}
	results[0] = vec4(offset * q * q * metresPerPixel(ball.xyz) / ball.w, q * q * q);
	results[1] = tint * q * q * q;
#endif
}
