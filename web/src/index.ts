export { Collider } from "./collider.js";
export type { DrawOptions, Grading, Light } from "./drawoptions.js";
export { ANY_SEED, Effect, type EffectInfo, FILE_SEED, type Parameter } from "./effect.js";
export { Engine, type ModuleSource } from "./engine.js";
export { type Box, Instance, type Particle, type Status } from "./instance.js";
export { type Lamp, Renderer } from "./renderer.js";
export type { Bytes } from "./request.js";
export { at, type Transform, type Triple, type Vec3 } from "./space.js";
export { type Axes, type Budget, type Settings, type Statistics, World, type WorldEvent } from "./world.js";
