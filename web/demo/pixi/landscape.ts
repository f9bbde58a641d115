// The scenery, which is all plain PixiJS. Its origin is the middle of the screen's bottom edge.

import { FillGradient, Graphics } from "pixi.js";

export const HEIGHT = 720;
/** The meadow's far edge. */
export const HORIZON = -130;
const REACH = 1600;

/** The same number from 0 to 1 on every visit. */
function scatter(n: number): number {
  return Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
}

function fading(...colors: number[]): FillGradient {
  return new FillGradient({ colorStops: colors.map((color, i) => ({ offset: i / (colors.length - 1), color })) });
}

function ridge(picture: Graphics, top: (x: number) => number): Graphics {
  picture.moveTo(-REACH, 0);
  for (let x = -REACH; x <= REACH; x += 16) picture.lineTo(x, top(x));
  return picture.lineTo(REACH, 0).closePath();
}

function pine(picture: Graphics, x: number, foot: number, height: number, color: number): void {
  picture.rect(x - height / 50, foot - height / 4, height / 25, height / 4).fill(color);
  for (let tier = 0; tier < 7; tier++) {
    const y = foot - height * (0.12 + 0.115 * tier), half = height * (0.2 - 0.025 * tier);
    picture.poly([x - half, y, x, y - height * 0.03, x + half, y, x, y - height * 0.21]).fill(color);
  }
}

export function background(): Graphics {
  const dusk = fading(0x05071a, 0x0b1030, 0x241f52, 0x7a4470, 0xd9806a, 0xd9806a);
  const picture = new Graphics().rect(-REACH, -HEIGHT, 2 * REACH, HEIGHT).fill(dusk);
  for (let i = 1; i < 500; i++) {
    const height = scatter(i + 0.5);
    picture.circle((2 * scatter(i) - 1) * REACH, -250 - height * 470, 0.6 + scatter(i + 0.25) ** 6);
    picture.fill({ color: 0xdfe6ff, alpha: 0.15 + 0.7 * height });
  }
  const peaks = (x: number) => 75 * Math.abs(Math.sin(x / 210 + 1)) + 30 * Math.abs(Math.sin(x / 83)) + 7 * scatter(x);
  ridge(picture, (x) => -330 + peaks(x)).fill(fading(0x262250, 0x43305e, 0x43305e));
  ridge(picture, (x) => -190 + 22 * Math.sin(x / 170) + 9 * Math.sin(x / 61)).fill(0x1b1a3c);
  for (let x = -REACH; x < REACH; x += 15) {
    pine(picture, x + 12 * scatter(x), HORIZON + 8, 35 + 50 * scatter(x + 1) ** 2, 0x10122b);
  }
  return picture.rect(-REACH, HORIZON, 2 * REACH, -HORIZON).fill(fading(0x10122b, 0x151b30, 0x0b101f));
}

export function foreground(): Graphics {
  const picture = ridge(new Graphics(), (x) => -40 + 12 * Math.cos(x / 190)).fill(0x04050d);
  for (const [x, height] of [[-900, 460], [-590, 500], [-470, 340], [440, 280], [560, 430], [850, 520]] as const) {
    pine(picture, x, -15, height, 0x04050d);
  }
  return picture;
}
