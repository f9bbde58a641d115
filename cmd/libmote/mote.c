// The functions of mote.h. Each calls the Go function of the same name, in the default floating-point mode.

#include "_cgo_export.h"
#include "host.h"

// Why this thread could not make its last world. It is small because a library that is loaded late has little room for such data.
static _Thread_local char no_world_cause[128];

EXPORT mote_world mote_world_new(int threads) {
	const mote_settings settings = {.threads = threads};
	return mote_world_new_with(&settings);
}

EXPORT mote_world mote_world_new_with(const mote_settings *settings) {
	DEFAULT_FLOATS;
	return goWorldNew(settings, no_world_cause, sizeof no_world_cause);
}

EXPORT const char *mote_error(mote_world world) {
	DEFAULT_FLOATS;
	if (world == 0 && no_world_cause[0] != '\0') {
		return no_world_cause;
	}
	return goError(world);
}

EXPORT const char *mote_version(void) {
	DEFAULT_FLOATS;
	return goVersion();
}

EXPORT void mote_world_free(mote_world world) {
	DEFAULT_FLOATS;
	goWorldFree(world);
}

EXPORT bool mote_update(mote_world world, double seconds) {
	DEFAULT_FLOATS;
	return goUpdate(world, seconds);
}

EXPORT bool mote_set_observer(mote_world world, const float position[3]) {
	DEFAULT_FLOATS;
	return goSetObserver(world, position);
}

EXPORT bool mote_get_budget(mote_world world, mote_budget *out) {
	DEFAULT_FLOATS;
	return goGetBudget(world, out);
}

EXPORT bool mote_set_budget(mote_world world, const mote_budget *budget) {
	DEFAULT_FLOATS;
	return goSetBudget(world, budget);
}

EXPORT bool mote_get_statistics(mote_world world, mote_statistics *out) {
	DEFAULT_FLOATS;
	return goGetStatistics(world, out);
}

EXPORT mote_effect mote_load(mote_world world, const void *bytes, size_t size) {
	DEFAULT_FLOATS;
	return goLoad(world, bytes, size);
}

EXPORT bool mote_unload(mote_world world, mote_effect effect) {
	DEFAULT_FLOATS;
	return goUnload(world, effect);
}

EXPORT bool mote_reload(mote_world world, mote_effect effect, const void *bytes, size_t size) {
	DEFAULT_FLOATS;
	return goReload(world, effect, bytes, size);
}

EXPORT bool mote_get_timing(mote_world world, mote_effect effect, mote_timing *out) {
	DEFAULT_FLOATS;
	return goGetTiming(world, effect, out);
}

EXPORT size_t mote_parameters(mote_world world, mote_effect effect, mote_parameter *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goParameters(world, effect, out, capacity);
}

EXPORT size_t mote_system_names(mote_world world, mote_effect effect, const char **out, size_t capacity) {
	DEFAULT_FLOATS;
	return goSystemNames(world, effect, out, capacity);
}

EXPORT size_t mote_trigger_names(mote_world world, mote_effect effect, const char **out, size_t capacity) {
	DEFAULT_FLOATS;
	return goTriggerNames(world, effect, out, capacity);
}

EXPORT size_t mote_event_names(mote_world world, mote_effect effect, const char **out, size_t capacity) {
	DEFAULT_FLOATS;
	return goEventNames(world, effect, out, capacity);
}

EXPORT mote_instance mote_play(mote_world world, mote_effect effect, const float transform[16], int64_t seed) {
	DEFAULT_FLOATS;
	return goPlay(world, effect, transform, seed);
}

EXPORT bool mote_move(mote_world world, mote_instance instance, const float transform[16], bool teleport) {
	DEFAULT_FLOATS;
	return goMove(world, instance, transform, teleport);
}

EXPORT bool mote_set_bone(mote_world world, mote_instance instance, const char *bone, const float transform[16]) {
	DEFAULT_FLOATS;
	return goSetBone(world, instance, bone, transform);
}

EXPORT bool mote_set(mote_world world, mote_instance instance, const char *parameter, const float *values, int count) {
	DEFAULT_FLOATS;
	return goSet(world, instance, parameter, values, count);
}

EXPORT bool mote_trigger(mote_world world, mote_instance instance, const char *emitter, const float position[3],
                         const float direction[3]) {
	DEFAULT_FLOATS;
	return goTriggerWith(world, instance, emitter, position, direction, NULL, 0);
}

EXPORT bool mote_trigger_with(mote_world world, mote_instance instance, const char *emitter, const float position[3],
                              const float direction[3], const float *values, int count) {
	DEFAULT_FLOATS;
	return goTriggerWith(world, instance, emitter, position, direction, values, count);
}

EXPORT bool mote_stop(mote_world world, mote_instance instance) {
	DEFAULT_FLOATS;
	return goStop(world, instance);
}

EXPORT bool mote_kill(mote_world world, mote_instance instance) {
	DEFAULT_FLOATS;
	return goKill(world, instance);
}

EXPORT bool mote_alive(mote_world world, mote_instance instance) {
	DEFAULT_FLOATS;
	return goAlive(world, instance);
}

EXPORT bool mote_pause(mote_world world, mote_instance instance, bool paused) {
	DEFAULT_FLOATS;
	return goPause(world, instance, paused);
}

EXPORT bool mote_hide(mote_world world, mote_instance instance, bool hidden) {
	DEFAULT_FLOATS;
	return goHide(world, instance, hidden);
}

EXPORT bool mote_loop(mote_world world, mote_instance instance, bool loops) {
	DEFAULT_FLOATS;
	return goLoop(world, instance, loops);
}

EXPORT bool mote_set_speed(mote_world world, mote_instance instance, double speed) {
	DEFAULT_FLOATS;
	return goSetSpeed(world, instance, speed);
}

EXPORT bool mote_set_tint(mote_world world, mote_instance instance, const float tint[4]) {
	DEFAULT_FLOATS;
	return goSetTint(world, instance, tint);
}

EXPORT bool mote_seek(mote_world world, mote_instance instance, double seconds) {
	DEFAULT_FLOATS;
	return goSeek(world, instance, seconds);
}

EXPORT bool mote_get_status(mote_world world, mote_instance instance, mote_status *out) {
	DEFAULT_FLOATS;
	return goGetStatus(world, instance, out);
}

EXPORT bool mote_get_bounds(mote_world world, mote_instance instance, mote_box *out) {
	DEFAULT_FLOATS;
	return goGetBounds(world, instance, out);
}

EXPORT size_t mote_particles(mote_world world, mote_instance instance, const char *system, mote_particle *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goParticles(world, instance, system, out, capacity);
}

EXPORT size_t mote_events(mote_world world, mote_event *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goEvents(world, out, capacity);
}

EXPORT const char *mote_event_cause(mote_world world, size_t index) {
	DEFAULT_FLOATS;
	return goEventCause(world, index);
}

EXPORT mote_collider mote_add_plane(mote_world world, const float transform[16], const float normal[3]) {
	DEFAULT_FLOATS;
	return goAddPlane(world, transform, normal);
}

EXPORT mote_collider mote_add_sphere(mote_world world, const float transform[16], float radius) {
	DEFAULT_FLOATS;
	return goAddSphere(world, transform, radius);
}

EXPORT mote_collider mote_add_box(mote_world world, const float transform[16], const float size[3]) {
	DEFAULT_FLOATS;
	return goAddBox(world, transform, size);
}

EXPORT mote_collider mote_add_mesh(mote_world world, const float transform[16], const float *positions, size_t position_count,
                                   const uint32_t *indices, size_t index_count) {
	DEFAULT_FLOATS;
	return goAddMesh(world, transform, positions, position_count, indices, index_count);
}

EXPORT bool mote_move_collider(mote_world world, mote_collider collider, const float transform[16], bool teleport) {
	DEFAULT_FLOATS;
	return goMoveCollider(world, collider, transform, teleport);
}

EXPORT bool mote_move_vertices(mote_world world, mote_collider mesh, const float *positions, size_t position_count, bool teleport) {
	DEFAULT_FLOATS;
	return goMoveVertices(world, mesh, positions, position_count, teleport);
}

EXPORT bool mote_set_collider_layers(mote_world world, mote_collider collider, uint32_t layers) {
	DEFAULT_FLOATS;
	return goSetColliderLayers(world, collider, layers);
}

EXPORT bool mote_remove_collider(mote_world world, mote_collider collider) {
	DEFAULT_FLOATS;
	return goRemoveCollider(world, collider);
}

EXPORT bool mote_collider_alive(mote_world world, mote_collider collider) {
	DEFAULT_FLOATS;
	return goColliderAlive(world, collider);
}

EXPORT bool mote_ignore(mote_world world, mote_instance instance, uint32_t layers) {
	DEFAULT_FLOATS;
	return goIgnore(world, instance, layers);
}

EXPORT size_t mote_textures(mote_world world, mote_effect effect, mote_texture_info *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goTextures(world, effect, out, capacity);
}

EXPORT bool mote_get_texture(mote_world world, mote_texture texture, mote_texture_info *out) {
	DEFAULT_FLOATS;
	return goGetTexture(world, texture, out);
}

EXPORT size_t mote_pixels(mote_world world, mote_texture texture, int format, void *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goPixels(world, texture, format, out, capacity);
}

EXPORT bool mote_draw(mote_world world, const mote_camera *camera, const mote_draw_options *options, mote_draw_counts *out) {
	DEFAULT_FLOATS;
	return goDraw(world, camera, options, out);
}

EXPORT bool mote_draw_only(mote_world world, const mote_camera *camera, const mote_draw_options *options,
                           const mote_instance *instances, size_t count, mote_draw_counts *out) {
	DEFAULT_FLOATS;
	return goDrawOnly(world, camera, options, instances, count, out);
}

EXPORT size_t mote_vertices(mote_world world, mote_vertex *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goVertices(world, out, capacity);
}

EXPORT size_t mote_indices(mote_world world, uint32_t *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goIndices(world, out, capacity);
}

EXPORT size_t mote_batches(mote_world world, mote_batch *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goBatches(world, out, capacity);
}

EXPORT size_t mote_lamps(mote_world world, mote_lamp *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goLamps(world, out, capacity);
}

EXPORT size_t mote_decals(mote_world world, mote_decal *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goDecals(world, out, capacity);
}

EXPORT size_t mote_materials(mote_world world, mote_effect effect, mote_material *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goMaterials(world, effect, out, capacity);
}

EXPORT const char *mote_material_node(mote_world world, mote_material material) {
	DEFAULT_FLOATS;
	return goMaterialNode(world, material);
}

EXPORT size_t mote_material_glsl(mote_world world, mote_material material, char *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goMaterialGLSL(world, material, out, capacity);
}

EXPORT size_t mote_material_textures(mote_world world, mote_material material, mote_texture_info *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goMaterialTextures(world, material, out, capacity);
}

EXPORT size_t mote_material_numbers(mote_world world, mote_material material, uint32_t *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goMaterialNumbers(world, material, out, capacity);
}

EXPORT size_t mote_tags(mote_world world, mote_tag *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goTags(world, out, capacity);
}

EXPORT size_t mote_words(mote_world world, uint32_t *out, size_t capacity) {
	DEFAULT_FLOATS;
	return goWords(world, out, capacity);
}
