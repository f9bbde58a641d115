# On Debian and Ubuntu each target first installs the system packages that it lacks.
# Set INSTALL_PACKAGES=no to manage them yourself.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint

# The example game is a module of its own, so ./... leaves it out.
GAME := examples/torchlight

# npm writes this file last, once it has installed the web's tools.
NODE_MODULES := web/node_modules/.package-lock.json

# What the SDL2 example plays.
SDL2_EFFECTS := campfire magic_circle fountain

# Which of its packages `make dist` makes.
PACKAGES ?= tarball deb windows

# On ARM, Go rounds x*y + z once where x86 rounds twice. This stops that in every package, so that both get the same bits.
UNFUSED := -gcflags=all=-d=fmahash=qn
ifeq ($(shell go env GOARCH 2>/dev/null),arm64)
export GOFLAGS := $(shell go env GOFLAGS) $(UNFUSED)
endif

export CGO_ENABLED := 1
export PREFIX DESTDIR

.PHONY: build lib web demo run game game-effects sdl sdl-build install uninstall dist test test-ui test-web test-arm fuzz lint bench gallery generate clean help

build: ## Build bin/mote
	@scripts/setup build
	go run ./scripts/web
	go build -ldflags "-X main.version=$(VERSION)" -o bin/mote ./cmd/editor

lib: needs-lib ## Build the C libraries for games, bin/libmote.so and bin/libmote-gl.so
	scripts/lib "$(VERSION)" bin

web: needs-web $(NODE_MODULES) ## Pack the package for browsers into dist/
	@mkdir -p dist
	cd web && npm pack --pack-destination ../dist

demo: needs-web build $(NODE_MODULES) ## Serve a gallery and two small games for browsers, on localhost and PORT (8080)
	go run ./scripts/demo $(if $(PORT),-port $(PORT))

run: needs-run build ## Open the editor, or with no display render an example
	@scripts/run

game: needs-run game-effects ## Play the example game
	go -C $(GAME) run .

game-effects: build
	@for file in $(GAME)/effects/*.mote; do bin/mote export "$$file" --format play -o "$${file}play" || exit; done

sdl: sdl-build ## Run the example of a C game that draws with OpenGL
	bin/sdl2/sdl2 $(SDL2_EFFECTS:%=bin/sdl2/%.moteplay)

sdl-build: needs-sdl build lib
	@mkdir -p bin/sdl2
	@for name in $(SDL2_EFFECTS); do bin/mote export $$name --format play -o bin/sdl2/$$name.moteplay || exit; done
	$(CC) -std=c99 -O2 -Wall -Wextra -pedantic -Ibin examples/sdl2/*.c -o bin/sdl2/sdl2 \
		-Lbin -lmote-gl -Wl,-rpath,"$(CURDIR)/bin" $$(pkg-config --cflags --libs sdl2 gl) -lm

install: needs-run build lib ## Install under PREFIX: ~/.local, or /usr/local for root
	@rm -rf bin/staged && scripts/stage bin/staged
	@bin/staged/install.sh "$$PREFIX"

uninstall: ## Remove what was installed under PREFIX
	@packaging/install.sh --uninstall "$$PREFIX"

dist: $(PACKAGES:%=needs-%) build lib ## Make a Linux tarball, a .deb and a Windows zip in dist/
	@scripts/dist "$(VERSION)" $(PACKAGES)

test: needs-test test-ui test-web test-arm game-effects sdl-build ## Run every test
	@scripts/test
	go -C $(GAME) test ./...

test-ui: needs-test build ## Work the real window with xdotool, under Xvfb
	@scripts/test-ui

test-web: needs-test build $(NODE_MODULES) ## Test the package for browsers, in Node and in Chromium
	cd web && npm run --silent build && npm test

test-arm: needs-test ## Test the code for ARM64 under qemu-user, and compare examples with x86-64
	@scripts/test-arm $(UNFUSED)

fuzz: needs-run ## Fuzz the parsers: each target that matches FUZZ, for FUZZTIME (5m)
	@scripts/fuzz

# The linter takes a function that only JavaScript calls for unused, so the pass for WebAssembly leaves that check out.
lint: needs-lint $(LINT) $(NODE_MODULES) ## Run go vet, golangci-lint, cppcheck, tsc and oxlint
	go vet -tags window ./...
	scripts/vet-portable
	$(LINT) run ./...
	GOOS=wasip1 GOARCH=wasm CGO_ENABLED=0 $(LINT) run --tests=false --disable=unused $$(scripts/wasm-packages)
	$(LINT) run --build-tags motegl ./cmd/libmote
	cd $(GAME) && "$(CURDIR)/$(LINT)" run ./...
	cd web && npm run --silent lint
	cppcheck --quiet --error-exitcode=1 --std=c11 --library=gnu --library=posix --library=sdl --inline-suppr \
		--enable=warning,style,performance,portability -I cmd/libmote cmd/libmote examples/sdl2

bench: needs-run needs-web build $(NODE_MODULES) ## Run every benchmark
	go test -run '^$$' -bench . -benchmem ./...
	MOTE_NO_VECTOR=1 go test -run '^$$' -bench 'BenchmarkStep$$' -cpu 1 ./internal/nodes
	cd web && npm run --silent build && npm run --silent bench

gallery: needs-run build ## Render the examples for the docs and the start screen
	go run ./scripts/gallery

generate: needs-build ## Rewrite the generated files
	go generate ./...

clean: ## Remove what was built
	rm -rf bin dist .tools web/node_modules web/dist web/build internal/webfiles/generated/*

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

needs-%:
	@scripts/setup $*

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci

# The linter refuses code for a newer Go than built it, so it is built by this module's toolchain.
$(LINT):
	GOBIN="$(CURDIR)/$(@D)" GOTOOLCHAIN=$(firstword $(shell go env GOVERSION)) CGO_ENABLED=0 \
		go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# Packages must be in place before anything compiles, and go uses every core by itself.
.NOTPARALLEL:
