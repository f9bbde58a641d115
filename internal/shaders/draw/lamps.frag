// Copies the first two texels of each record in the batch of lights, for render.fetchLights to read back.

#include "records.glsl"

out vec4 result;

void main() {
	const int lightsInRow = 512;
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	int entry = min(startOf(batch) + pixel.y * lightsInRow + pixel.x / 2, startOf(batch + 1) - 1);
	result = uintBitsToFloat(texelOf(records, 1 + 5 * int(texelOf(order, entry).y) + pixel.x % 2));
}
