// Keeps the host's process and the Go runtime from disturbing each other.

#ifndef MOTE_HOST_H
#define MOTE_HOST_H

#if defined(_WIN32)
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

// Go takes the default floating-point mode for granted, but games often flush small numbers to zero or trap on NaN.
// Either would change the particles, or crash.
#if defined(__x86_64__)

#include <xmmintrin.h>

// Go uses only SSE's register, which is far quicker to swap than all that fenv.h covers.
typedef unsigned float_mode;

static inline float_mode use_default_floats(void) {
	const float_mode initial = 0x1f80, raised_exceptions = 0x3f;
	const float_mode hosts = _mm_getcsr();
	if ((hosts & ~raised_exceptions) != initial) {
		_mm_setcsr(initial);
	}
	return hosts;
}

static inline void restore_floats(const float_mode *hosts) { _mm_setcsr(*hosts); }

#else

#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode use_default_floats(void) {
	float_mode hosts;
	fegetenv(&hosts);
	fesetenv(FE_DFL_ENV);
	return hosts;
}

static inline void restore_floats(const float_mode *hosts) { fesetenv(hosts); }

#endif

// Uses the default mode until the function returns.
#define DEFAULT_FLOATS \
	const float_mode hosts __attribute__((cleanup(restore_floats))) = use_default_floats(); \
	(void)hosts

// Undoes what Go's start did to the limit on open files.
void restore_file_limit(void);

#endif
