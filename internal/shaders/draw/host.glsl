// How a host's picture and depth relate to the renderer's own. lens.Lens has the reasons.

uniform sampler2D hosts; // its picture or its depth
uniform vec4 toOwn;      // the scale and the offset from its pixels to the renderer's
uniform vec4 hostBox;    // its viewport's lower left and upper right corners
uniform vec4 toZ, toW;   // from the renderer's pixel and a nearness, to the view's Z as a fraction
uniform bool reversed;

vec2 ownPixel(vec2 pixel) { return pixel * toOwn.xy + toOwn.zw; }
vec2 hostPixel(vec2 pixel) { return (pixel - toOwn.zw) / toOwn.xy; }

vec4 hostTexel(ivec2 pixel) {
	return texelFetch(hosts, clamp(pixel, ivec2(hostBox.xy), min(ivec2(hostBox.zw), textureSize(hosts, 0)) - 1), 0);
}

// A nearness is 1 at the host's near plane and 0 at its far one. This turns a depth into that, and back.
float nearness(float depth) { return reversed ? depth : 1.0 - depth; }
