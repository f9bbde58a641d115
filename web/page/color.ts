/** Returns the sRGB hex of linear red, green and blue. */
export function toHex(linear: readonly number[]): string {
  const digits = linear.slice(0, 3).map((light) => {
    const held = Math.min(Math.max(light, 0), 1);
    const encoded = held <= 0.0031308 ? 12.92 * held : 1.055 * held ** (1 / 2.4) - 0.055;
    return Math.round(255 * encoded).toString(16).padStart(2, "0");
  });
  return `#${digits.join("")}`;
}

/** Returns the linear red, green and blue of sRGB hex. */
export function fromHex(hex: string): number[] {
  return [1, 3, 5].map((at) => {
    const encoded = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
  });
}
