export { EffectObject, type EffectObjectEventMap, type EffectOptions, type ParameterValue } from "./three-object.js";
export { EffectStage, type StageSettings } from "./three-stage.js";
