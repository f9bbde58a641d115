// A host that loads the library late finds its process as it left it.

#define _GNU_SOURCE

#include "check.h"

#include <dlfcn.h>
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static sigjmp_buf after_crash;

static void on_crash(int number) { siglongjmp(after_crash, number); }

// ISO C has no cast from dlsym's pointer to a function's.
#define FIND(library, name, pointer) CHECK((*(void **)&(pointer) = dlsym(library, name)))

int main(void) {
	struct rlimit files;
	CHECK(!getrlimit(RLIMIT_NOFILE, &files));
	files.rlim_cur = 100;
	CHECK(!setrlimit(RLIMIT_NOFILE, &files));
	CHECK(!sigaction(SIGFPE, &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL));
	fesetround(FE_UPWARD);
	// Not every processor can trap.
	const int traps = feenableexcept(FE_INVALID) < 0 ? 0 : FE_INVALID;

	void *library = dlopen("libmote.so.1", RTLD_NOW);
	CHECK(library);
	mote_world (*world_new)(int);
	bool (*update)(mote_world, double);
	FIND(library, "mote_world_new", world_new);
	FIND(library, "mote_update", update);
	CHECK(!dlsym(library, "goUpdate") && !dlsym(library, "crosscall2"));
	const mote_world w = world_new(2);
	CHECK(update(w, 0.1) && !update(w, NAN));

	CHECK(fegetround() == FE_UPWARD && fegetexcept() == traps);
	CHECK(!getrlimit(RLIMIT_NOFILE, &files) && files.rlim_cur == 100);
	struct sigaction action;
	CHECK(!sigaction(SIGPIPE, NULL, &action) && action.sa_handler == SIG_DFL);
	CHECK(!sigaction(SIGINT, NULL, &action) && action.sa_handler == SIG_DFL);

	// A signal that the host waits for must not go to one of Go's threads, which would end the process.
	sigset_t wanted;
	int caught;
	CHECK(!sigemptyset(&wanted) && !sigaddset(&wanted, SIGUSR1) && !sigprocmask(SIG_BLOCK, &wanted, NULL));
	CHECK(!kill(getpid(), SIGUSR1) && !sigwait(&wanted, &caught) && caught == SIGUSR1);

	CHECK(!dlclose(library));
	library = dlopen("libmote.so.1", RTLD_NOW | RTLD_NOLOAD);
	CHECK(library);
	FIND(library, "mote_update", update);
	CHECK(update(w, 0.1));

#if defined(__x86_64__)
	// A fault in the host's own code reaches the host's handler. This is last, since the jump leaves Go's handler unfinished.
	if (sigsetjmp(after_crash, 1) == 0) {
		volatile double endless = INFINITY;
		printf("there was no trap for %f\n", endless * 0);
		return 1;
	}
#endif
	return 0;
}
