// What is done as the library is loaded.

#include "host.h"

#if defined(__linux__)

#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>

static float_mode hosts_floats;
static sigset_t hosts_blocked_signals;
static struct sigaction hosts_sigpipe;
static struct rlimit hosts_file_limit;

// Go starts in a constructor of no priority, which makes its first thread. All its threads inherit that one's state.
// They are to have the default floats, and to take no signal that the host is waiting for on a thread of its own.
__attribute__((constructor(101))) static void before_go_starts(void) {
	sigset_t all;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &hosts_blocked_signals);
	sigaction(SIGPIPE, NULL, &hosts_sigpipe);
	getrlimit(RLIMIT_NOFILE, &hosts_file_limit);
	hosts_floats = use_default_floats();
}

// This follows Go's constructor, since Go's code is linked before the C.
__attribute__((constructor)) static void after_go_starts(void) {
	restore_floats(&hosts_floats);
	// The library writes to no pipe, and some hosts ignore SIGPIPE only if they find no handler for it.
	sigaction(SIGPIPE, &hosts_sigpipe, NULL);
	pthread_sigmask(SIG_SETMASK, &hosts_blocked_signals, NULL);
}

// Go raises the limit to one below the most, which breaks programs that use select. Any other value is the host's own choice.
void restore_file_limit(void) {
	struct rlimit now;
	if (getrlimit(RLIMIT_NOFILE, &now) == 0 && now.rlim_cur == now.rlim_max - 1) {
		now.rlim_cur = hosts_file_limit.rlim_cur;
		setrlimit(RLIMIT_NOFILE, &now);
	}
}

#else

void restore_file_limit(void) {}

#endif

#if defined(_WIN32)

#include <windows.h>

// Go's threads never end, so FreeLibrary must not take their code away. On Linux, the linker sees to that.
__attribute__((constructor)) static void stay_loaded(void) {
	static const char in_this_module = 0;
	HMODULE module;
	GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &in_this_module, &module);
}

#endif
