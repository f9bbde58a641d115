// Finds whether fma rounds once. The square of the word given is not a float, so only a fused fma leaves a remainder.

layout(local_size_x = 1) in;

void main() {
    float x = uintBitsToFloat(mode);
    precise float square = x * x;
    precise float rest = fma(x, x, -square);
    outputs[0] = rest != 0.0 ? 1u : 0u;
}
