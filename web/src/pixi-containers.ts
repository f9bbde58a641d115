import { type Container, type ContainerOptions, type DestroyOptions, Matrix, multiplyHexColors, ViewContainer } from "pixi.js";
import { ANY_SEED, type Effect } from "./effect.js";
import type { Instance } from "./instance.js";
import { makeEven } from "./pixi-plane.js";
import type { EffectStage } from "./pixi-stage.js";

const WHITE = 0xffffff;

/** A container that shows instances. Its children are drawn over them. */
export abstract class EffectView extends ViewContainer {
  /** @internal Pixi calls `render` for this pipe. */
  override readonly renderPipeId: string = "customRender";
  /** @internal */
  batched = false;
  readonly stage: EffectStage;
  /** From the space's pixels to its own, as of the last update. */
  protected readonly fromSpace = new Matrix();

  protected constructor(stage: EffectStage, options: ContainerOptions) {
    super(options);
    this.stage = stage;
    this.allowChildren = true;
    stage.views.add(this);
  }

  /** @internal The stage calls this before the world's update. */
  abstract follow(): void;

  /** @internal The stage calls this after it. */
  updated(): void {
    this.onViewUpdate();
  }

  /** @internal */
  abstract render(): void;

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.stage.views.delete(this);
    super.destroy(options);
  }

  /** Finds the matrix from its own pixels to the space's, and returns that space. Pixi's own is a frame old by now. */
  protected locate(toSpace: Matrix): Container {
    toSpace.identity();
    return climb(this, this.stage.space, toSpace);
  }

  protected boundInstances(instances: readonly Instance[]): void {
    this._bounds.clear();
    for (const instance of instances) this.stage.plane.addBox(this._bounds, instance.bounds(), this.fromSpace);
    if (instances.length === 0) this._bounds.set(0, 0, 0, 0);
  }

  protected paint(only: readonly Instance[], cull: boolean): void {
    const { painter, light, grading } = this.stage;
    painter.paint(this, this.fromSpace, cull ? this.bounds : undefined, { only, light, grading });
  }
}

function climb(from: Container, space: Container | undefined, toSpace: Matrix): Container {
  if (from === space || !from.parent) return from;
  from.updateLocalTransform();
  toSpace.prepend(from.localTransform);
  return climb(from.parent, space, toSpace);
}

/** The options of any container, and how to play. */
export interface EffectOptions extends ContainerOptions {
  /** The default is `ANY_SEED`. */
  seed?: number | bigint;
  /** Starts again whenever it would end, until the instance is stopped. */
  loop?: boolean;
  /** Destroys the container when the effect has ended. */
  autoDestroy?: boolean;
  /** Is called once, in the update that finds the effect ended. */
  onComplete?: () => void;
}

const toSpace = new Matrix();

/** One playing effect, with its origin at the container's. */
export class EffectContainer extends EffectView {
  readonly effect: Effect;
  autoDestroy: boolean;
  onComplete: (() => void) | undefined;
  readonly #seed: number | bigint;
  readonly #loop: boolean;
  #instance: Instance | undefined;
  /** The space that it stood in at the last update. Coming from any other is a jump. */
  #space: Container | undefined;
  #completed = false;
  #shade = { tint: WHITE, alpha: 1 };

  constructor(stage: EffectStage, effect: Effect, options: EffectOptions = {}) {
    if (effect.world !== stage.world) throw new Error("the effect belongs to another world; load it with stage.load");
    const { seed = ANY_SEED, loop = false, autoDestroy = false, onComplete, ...containers } = options;
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) throw new RangeError(`a seed must be a whole number, not ${seed}`);
    super(stage, containers);
    this.effect = effect;
    this.autoDestroy = autoDestroy;
    this.onComplete = onComplete;
    this.#seed = seed;
    this.#loop = loop;
  }

  /** Sets parameters, triggers, stops and seeks. It starts at the next update, or here if this is read first. */
  get instance(): Instance {
    if (this.#instance) return this.#instance;
    if (this.destroyed) throw new Error("the container has been destroyed");
    this.#space = this.locate(toSpace);
    this.#instance = this.effect.play(this.#pose(), this.#seed);
    if (this.#loop) this.#instance.loop();
    this.onViewUpdate();
    return this.#instance;
  }

  /** Makes the move of the next update a jump, with no trail in between. */
  teleport(): void {
    this.#space = undefined;
  }

  /** @internal */
  override follow(): void {
    if (this.#completed) return;
    // If it cannot start, as when its effect was unloaded, that must fail one update and not all of them.
    this.#completed = true;
    const { instance } = this;
    this.#completed = false;
    if (!instance.alive) return;
    const space = this.locate(toSpace);
    if (space === this.#space) instance.move(this.#pose());
    else instance.teleport(this.#pose());
    this.#space = space;
  }

  /** @internal */
  override updated(): void {
    super.updated();
    if (this.#completed || this.#instance?.alive !== false) return;
    this.#completed = true;
    this.onComplete?.();
    if (this.autoDestroy) this.destroy({ children: true });
  }

  /** @internal */
  override render(): void {
    for (let above = this.parent; above; above = above.parent) {
      if (above instanceof EffectBatch && above.stage === this.stage) return;
    }
    const instance = this.shaded(WHITE, 1);
    if (instance) this.paint([instance], true);
  }

  /** @internal Returns the instance, if it is alive, with a colour that Pixi cannot give it inside a batch. */
  shaded(tint: number, alpha: number): Instance | undefined {
    const instance = this.#instance;
    if (!instance?.alive) return undefined;
    if (tint !== this.#shade.tint || alpha !== this.#shade.alpha) {
      this.#shade = { tint, alpha };
      instance.setTint([linear(tint >> 16), linear(tint >> 8), linear(tint), alpha]);
    }
    return instance;
  }

  /** @internal */
  get living(): Instance | undefined {
    return this.#instance?.alive ? this.#instance : undefined;
  }

  /** Ends the effect at once. To let it play out, set `autoDestroy` and stop the instance. */
  override destroy(options?: DestroyOptions): void {
    this.living?.kill();
    super.destroy(options);
  }

  protected override updateBounds(): void {
    const { living } = this;
    this.boundInstances(living ? [living] : []);
  }

  /** Takes what `locate` found. What an instance cannot do of that, such as a stretch, is done to its picture. */
  #pose(): Float32Array {
    this.fromSpace.copyFrom(makeEven(toSpace)).invert();
    return this.stage.plane.pose(toSpace);
  }
}

/** Decodes the lowest byte, which is sRGB. */
function linear(bits: number): number {
  const value = (bits & 255) / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** Draws all the effects inside it together, at its own place in the display order, with the draw calls of one of each kind. */
export class EffectBatch extends EffectView {
  #located = false;

  constructor(stage: EffectStage, options: ContainerOptions = {}) {
    super(stage, options);
  }

  /** @internal */
  override follow(): void {
    this.locate(toSpace);
    this.#located = true;
    if (toSpace.a * toSpace.d !== toSpace.b * toSpace.c) this.fromSpace.copyFrom(toSpace).invert();
  }

  /** @internal */
  override render(): void {
    const instances = this.#gather(this, WHITE, 1, []);
    if (instances.length > 0) this.paint(instances, false);
  }

  protected override updateBounds(): void {
    this.boundInstances(this.#gather(this, WHITE, 1, []));
  }

  #gather(parent: Container, tint: number, alpha: number, found: Instance[]): Instance[] {
    if (!this.#located) this.follow();
    for (const child of parent.children) {
      const drawsItself = child instanceof EffectBatch && child.stage === this.stage;
      if (drawsItself || !child.visible || !child.renderable || !(child.alpha > 0)) continue;
      const ownTint = multiplyHexColors(tint, child.tint), ownAlpha = alpha * Math.min(child.alpha, 1);
      const instance = child instanceof EffectContainer && child.stage === this.stage && child.shaded(ownTint, ownAlpha);
      if (instance) found.push(instance);
      this.#gather(child, ownTint, ownAlpha, found);
    }
    return found;
  }
}
