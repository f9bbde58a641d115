#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void mote_clear_atlas(uintptr_t atlas);
uintptr_t mote_current_font(void);
void mote_add_glyph(uintptr_t font, unsigned short code, const float *quad, const float *uv, float advance);

#ifdef __cplusplus
}
#endif
