// Mote draws the particles alone into a texture, and Pixi lays that over its own picture. So masks, filters and blend modes
// treat an effect as they treat a sprite.

import {
  Bounds, color32BitToUniform, type Container, Geometry, Matrix, RenderTexture, Shader, State, UniformGroup, type WebGLRenderer,
} from "pixi.js";
import { Complaints } from "./complaints.js";
import type { DrawOptions } from "./drawoptions.js";
import type { Engine } from "./engine.js";
import type { Plane } from "./pixi-plane.js";
import { Renderer } from "./renderer.js";
import type { World } from "./world.js";

const vertex = `
in vec2 aCorner;
uniform mat3 uToPicture;
out vec2 vAt;
void main() {
  vAt = (uToPicture * vec3(aCorner, 1.0)).xy * 0.5 + 0.5;
  gl_Position = vec4(aCorner, 0.0, 1.0);
}`;

const fragment = `precision highp float;
in vec2 vAt;
uniform sampler2D uPicture;
uniform vec4 uOwnColor;
uniform vec4 uGroupColor;
out vec4 finalColor;
void main() {
  finalColor = texture(uPicture, vAt) * uOwnColor * uGroupColor;
}`;

const WHITE = 0xffffffff;

/** What a draw takes from the stage and the container. */
export type Subject = Pick<DrawOptions, "only" | "light" | "grading" | "prepare">;

/** Draws instances at the place that Pixi has reached in its display order. */
export class Painter {
  readonly #renderer: Renderer;
  readonly #pixi: WebGLRenderer;
  readonly #world: World;
  readonly #plane: Plane;
  readonly #picture = RenderTexture.create({ width: 1, height: 1, resolution: 1, antialias: false });
  readonly #quad = new Geometry({ attributes: { aCorner: [-1, -1, 3, -1, -1, 3] } });
  readonly #state = State.for2d();
  readonly #shader: Shader;
  readonly #uniforms = new UniformGroup({
    uToPicture: { value: new Matrix(), type: "mat3x3<f32>" },
    uOwnColor: { value: new Float32Array(4), type: "vec4<f32>" },
    uGroupColor: { value: new Float32Array(4), type: "vec4<f32>" },
  });
  readonly #toClip = new Matrix();
  readonly #box = new Bounds();
  readonly #complaints = new Complaints();

  constructor(pixi: WebGLRenderer, engine: Engine, world: World, plane: Plane) {
    this.#renderer = new Renderer(engine, pixi.gl);
    this.#pixi = pixi;
    this.#world = world;
    this.#plane = plane;
    this.#shader = Shader.from({
      gl: { vertex, fragment, name: "mote-picture", preferredVertexPrecision: "highp", preferredFragmentPrecision: "highp" },
      resources: { uPicture: this.#picture.source, placing: this.#uniforms },
    });
  }

  /** Draws for a container, whose own pixels `fromPlane` leads to. Nothing is drawn if the bounds, in those, are out of view. */
  paint(container: Container, fromPlane: Matrix, bounds: Bounds | undefined, subject: Subject): void {
    const { gl, renderTarget: targets, globalUniforms, encoder } = this.#pixi;
    if (gl.isContextLost()) return;
    const { worldTransformMatrix, worldColor, offset } = globalUniforms.globalUniformData;
    const toClip = this.#toClip.copyFrom(worldTransformMatrix).translate(-offset.x, -offset.y);
    toClip.append(container.groupTransform).prepend(targets.projectionMatrix);
    if (bounds && !this.#inView(bounds, toClip)) return;
    toClip.append(fromPlane);
    const { width, height } = targets.viewport;
    if (width < 1 || height < 1 || !(Math.abs(toClip.a * toClip.d - toClip.b * toClip.c) > 1e-18)) return;

    this.#fit(width, height);
    const { uToPicture, uOwnColor, uGroupColor } = this.#uniforms.uniforms;
    this.#frame(uToPicture, toClip, width, height);
    const bound = targets.getBindState();
    try {
      this.#draw(toClip.prepend(uToPicture), subject);
    } catch (error) {
      // To throw in the middle of a render would lose the rest of Pixi's frame.
      this.#complaints.cannotDraw(error);
      return;
    } finally {
      targets.bind(bound);
    }

    // The root of a render group has its colour in the group's.
    color32BitToUniform(container.isRenderGroup ? WHITE : container.groupColorAlpha, uOwnColor, 0);
    color32BitToUniform(worldColor, uGroupColor, 0);
    this.#uniforms.update();
    this.#state.blendMode = container.groupBlendMode;
    encoder.draw({ geometry: this.#quad, shader: this.#shader, state: this.#state });
  }

  /** Makes a draw that shows nothing. It must not be called while Pixi renders. */
  rehearse(subject: Subject): void {
    if (this.#pixi.gl.isContextLost()) return;
    this.#fit(1, 1);
    this.#draw(this.#toClip.set(2 / this.#picture.width, 0, 0, -2 / this.#picture.height, 0, 0), subject);
  }

  destroy(): void {
    this.#renderer.dispose();
    this.#shader.destroy();
    this.#quad.destroy(true);
    this.#picture.destroy(true);
  }

  #inView(bounds: Bounds, toClip: Matrix): boolean {
    const box = this.#box.clear();
    box.addBounds(bounds, toClip);
    return box.minX <= 1 && box.maxX >= -1 && box.minY <= 1 && box.maxY >= -1;
  }

  /** The picture keeps the canvas's size inside filters too, since a new size makes new buffers and changes the bloom's reach. */
  #fit(width: number, height: number): void {
    const { gl } = this.#pixi;
    this.#picture.resize(Math.max(width, gl.drawingBufferWidth), Math.max(height, gl.drawingBufferHeight));
  }

  /**
   * Finds the matrix from Pixi's clip space to the picture's. As a rule their pixels are the same. But a camera cannot stretch or
   * shear, so the picture is drawn without that, and gets it as it is laid over Pixi's.
   */
  #frame(toPicture: Matrix, toClip: Matrix, width: number, height: number): void {
    const a = (toClip.a * width) / 2, c = (toClip.c * width) / 2, b = (toClip.b * height) / 2, d = (toClip.d * height) / 2;
    const area = Math.abs(a * d - b * c);
    const stretch = (b * b + d * d) / area, shear = -(a * b + c * d) / area;
    const wide = stretch * width + Math.abs(shear) * height;
    const { width: ownWidth, height: ownHeight } = this.#picture;
    const shrink = Math.min(1, ownWidth / wide);
    const x = shrink / ownWidth, y = (shrink * height) / ownHeight;
    toPicture.set(x * stretch * width, 0, x * shear * height, y, x * wide - 1, y - 1);
  }

  #draw(toClip: Matrix, subject: Subject): void {
    const targets = this.#pixi.renderTarget;
    const target = targets.bind({ target: this.#picture, clear: false });
    this.#renderer.draw(this.#world, {
      ...subject,
      view: this.#plane.view,
      projection: this.#plane.projection(toClip),
      framebuffer: targets.getGpuRenderTarget(target).framebuffer,
      viewport: [0, 0, this.#picture.width, this.#picture.height],
      depth: "none",
      alone: true,
    });
  }
}
