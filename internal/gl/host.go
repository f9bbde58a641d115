package gl

// The constants that describe and copy a host's framebuffer.
//
//nolint:revive // they keep OpenGL's names
const (
	RGBA16                                = 0x805B
	DEPTH                                 = 0x1801
	DEPTH24_STENCIL8                      = 0x88F0
	DEPTH32F_STENCIL8                     = 0x8CAD
	DEPTH_COMPONENT16                     = 0x81A5
	DEPTH_COMPONENT24                     = 0x81A6
	DEPTH_COMPONENT32                     = 0x81A7
	DEPTH_STENCIL                         = 0x84F9
	DEPTH_STENCIL_ATTACHMENT              = 0x821A
	FLOAT_32_UNSIGNED_INT_24_8_REV        = 0x8DAD
	FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE     = 0x8215
	FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210
	FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE = 0x8211
	FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE     = 0x8216
	FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE    = 0x8CD0
	FRAMEBUFFER_ATTACHMENT_RED_SIZE       = 0x8212
	GREATER                               = 0x0204
	INT                                   = 0x1404
	LESS                                  = 0x0201
	R11F_G11F_B10F                        = 0x8C3A
	READ_BUFFER                           = 0x0C02
	RGB                                   = 0x1907
	RGB10_A2                              = 0x8059
	RGB8                                  = 0x8051
	SAMPLES                               = 0x80A9
	SRGB                                  = 0x8C40
	SRGB8_ALPHA8                          = 0x8C43
	STENCIL                               = 0x1802
	STENCIL_ATTACHMENT                    = 0x8D20
	UNSIGNED_INT_24_8                     = 0x84FA
	UNSIGNED_INT_2_10_10_10_REV           = 0x8368
)
