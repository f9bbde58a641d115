#include "imfont.h"

// The binding's headers cannot be included from another module. These declarations use no member's offset,
// so a version of imgui that differs from them fails to link.
struct ImFontConfig;
struct ImFontAtlas {
	void Clear();
};
struct ImFont {
	void AddGlyph(const ImFontConfig *, unsigned short, float, float, float, float, float, float, float, float, float);
	void BuildLookupTable();
};
namespace ImGui {
ImFont *GetFont();
}

void mote_clear_atlas(uintptr_t atlas) { reinterpret_cast<ImFontAtlas *>(atlas)->Clear(); }

uintptr_t mote_current_font(void) { return reinterpret_cast<uintptr_t>(ImGui::GetFont()); }

void mote_add_glyph(uintptr_t font, unsigned short code, const float *quad, const float *uv, float advance) {
	ImFont *to = reinterpret_cast<ImFont *>(font);
	to->AddGlyph(nullptr, code, quad[0], quad[1], quad[2], quad[3], uv[0], uv[1], uv[2], uv[3], advance);
	to->BuildLookupTable();
}
