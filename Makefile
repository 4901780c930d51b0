# A thin front to CMake. `make help` lists the targets.
PREFIX ?= /usr/local
.PHONY: all demo test check bench web serve test-web soak install package reference clean help
.NOTPARALLEL:

# Without one, Mesa prints an error while it looks for Wayland.
export XDG_RUNTIME_DIR ?= $(CURDIR)/build

all: build/build.ninja ## Build the libraries and the examples
	cmake --build build

build/build.ninja:
	scripts/setup build
	cmake --preset default -DTALUS_TESTS=OFF -DTALUS_BENCH=OFF

demo: ## Run the swarm: in a window, or without a display to a PNG
	scripts/setup demo
	cmake --preset demo --log-level=WARNING
	cmake --build build/demo
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname -s)),)
	build/demo/examples/swarm --headless --frames 60 --screenshot build/swarm.png
	@echo "There is no display, so the last frame is in build/swarm.png"
else
	build/demo/examples/swarm
endif

test: ## Run the tests
	scripts/setup test
	cmake --preset default -DTALUS_TESTS=ON
	cmake --build build
	ctest --test-dir build --output-on-failure --parallel $$(getconf _NPROCESSORS_ONLN)

check: ## Run the linters, the strict builds, the sanitizers, and the install, release and cross checks
	scripts/setup check
	scripts/check

bench: ## Run every benchmark
	scripts/setup bench
	cmake --preset default -DTALUS_BENCH=ON
	cmake --build build --target benchmarks
	for name in ecs save gpu scene formula inspector export; do build/bench/$$name || exit; done
	$(if $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname -s)),,xvfb-run -a -s "-screen 0 1280x720x24") build/bench/preview

web: ## Build the examples for the browser, in build/web
	scripts/setup speech
	emcmake=$$(scripts/setup-web build) && { [ -e build/wasm/build.ninja ] || "$$emcmake" cmake --preset web; }
	cmake --build build/wasm

serve: web ## Serve build/web on localhost
	scripts/serve

test-web: all web ## Test the browser build in headless Chromium
	scripts/setup-web test
	scripts/check lint_web
	npm test --silent

soak: ## Run the game, the inspector and the gallery under random input, and a preview through 200 saves
	scripts/setup test
	cmake --preset default
	cmake --build build
	scripts/soak

install: all ## Install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

package: all ## Build a relocatable archive in build/
	cmake --build build --target package

reference: ## Write the pages that are made from the headers and the lessons
	scripts/reference >docs/reference.md
	scripts/api add
	scripts/lessons page >docs/lessons.md

clean: ## Remove build/
	rm -rf build

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 12
