export { EffectBatch, EffectContainer, type EffectOptions } from "./pixi-containers.js";
export { EffectStage, type StageSettings } from "./pixi-stage.js";
