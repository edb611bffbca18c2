# `make help` lists the targets. The scripts that they call are in .scripts.

PREFIX ?= /usr/local
SWIFT_FLAGS ?=

# Every release build has the same flags, so that run, bench, install and package share one.
ifeq ($(shell uname -s),Linux)
  STATIC_RUNTIME := --static-swift-stdlib
endif
# Without pkgconf, Swift drops the flags of Homebrew's readline, and finds the system's libedit.
ifeq ($(shell uname -s),Darwin)
  BREWED := $(shell brew --prefix 2>/dev/null)/opt/readline
  override SWIFT_FLAGS += -Xcc -I$(BREWED)/include -Xlinker -L$(BREWED)/lib
endif
RELEASE := .scripts/build-release $(STATIC_RUNTIME) $(SWIFT_FLAGS)
MANUALS := swift build $(SWIFT_FLAGS) --product Manuals && .build/debug/Manuals
BENCH := PATH="$(CURDIR)/.build/numba/bin:$$PATH" .build/release/Benchmarks
SOAK := python3 -B Tests/Soak --seed $(or $(SEED),1)
DESKTOP := xvfb xdotool imagemagick fonts-dejavu-core libgl1-mesa-dri
DESKTOP += xterm sakura kitty rxvt-unicode screen
STAGE := .build/stage
RELEASES := 9952084 1ce0974 1580000
AGAINST ?= $(RELEASES)

# Every test runs under Thread Sanitizer but these, which use one thread or only start the program.
ONE_THREAD := Commands ContagionKit Counts EndToEnd HelpScreen Manuals Observations ParameterScreen Scenarios
RACE_TESTS := $(filter-out $(ONE_THREAD:%=%Tests),$(notdir $(wildcard Tests/*Tests)))
NO_RACES := ^EpidemicTests.(Checkpoint|HugeGroup|Interruption|KnownResults|Plan|PolicyResults|Randomness|Reference)Tests
NO_RACES := $(NO_RACES)|^SimulationViewTests.(HonestMap|Layout|Palette|RandomScreen|Viewport)Tests
# These take many minutes under it, on the same threads as the sweeps and fits that stay.
NO_RACES := $(NO_RACES)|WalkThroughTests|^FittingTests.(?!FitTests/(findsKnown|anInterrupted))

# For a faster engine in debug builds. Swift's other build system, the default from 6.4, fails with it.
ifeq ($(findstring swiftbuild,$(SWIFT_FLAGS)),)
  export TUNE_BUILD ?= 1
endif

# Where the libraries go for someone who cannot install them. The folders are otherwise absent.
OWN_READLINE := $(CURDIR)/.build/readline
OWN_ZLIB := $(CURDIR)/.build/zlib
export CPATH := $(if $(CPATH),$(CPATH):)$(OWN_READLINE)/usr/include:$(OWN_ZLIB)/usr/include
export LIBRARY_PATH := $(if $(LIBRARY_PATH),$(LIBRARY_PATH):)$(OWN_READLINE):$(OWN_ZLIB)

.NOTPARALLEL:
.PHONY: all run test test-races lint bench bench-full docs check-docs install uninstall package
.PHONY: fuzz clean help release benchmarks libraries
.PHONY: fit-results screenshot soak soak-briefly compare
.PHONY: test-slow test-elsewhere test-library test-scripting test-solvers check-package

all: $(STAGE) ## Build everything that install copies

run: release ## Build and start the simulator [ARGS="-n 10k"]
	@.build/release/contagion $(ARGS)

test: libraries ## Run the tests [ARGS="--filter NAME"]
	@.scripts/need tmux ffmpeg librsvg2-bin || \
	  echo "Going on without the tests that need those." >&2
	@# The program's own tests come after the rest, or its processes would run on while those hold every thread.
	swift test $(SWIFT_FLAGS) $(or $(ARGS),--skip EndToEndTests)
	$(if $(ARGS),,swift test $(SWIFT_FLAGS) --skip-build --filter EndToEndTests)

test-slow: test-elsewhere test-scripting test-library test-solvers soak-briefly ## The checks that are too slow for .ci/run, and fetch 1.7 GB

test-elsewhere: libraries ## Try other versions of readline and ffmpeg, and compile the C for other systems
	@.scripts/need tmux python3-venv
	swift build --build-tests $(SWIFT_FLAGS)
	@Tests/Elsewhere/run.sh

test-library: libraries ## Build and run the library's example, in a package that depends on this one
	@.scripts/need git
	@Tests/Elsewhere/library.sh

test-scripting: libraries .build/pandas/ready ## Run the examples of docs/scripting.md, with pandas and R
	@.scripts/need r-base-core r-cran-jsonlite
	swift build $(SWIFT_FLAGS) --product contagion
	@PATH="$(CURDIR)/.build/pandas/bin:$$PATH" Tests/Elsewhere/scripting.sh .build/debug/contagion

test-solvers: libraries .build/scipy/ready ## Compare random models with SciPy and with exact runs [ARGS="--only r0"]
	swift build $(SWIFT_FLAGS) --product contagion
	OPENBLAS_NUM_THREADS=1 .build/scipy/bin/python -B Tests/Solvers .build/debug/contagion $(ARGS)

test-races: libraries ## Run the tests that use threads under Thread Sanitizer
	ONLY="$(RACE_TESTS)" swift test $(SWIFT_FLAGS) --scratch-path .build/races --sanitize thread \
	  --no-parallel --skip '$(NO_RACES)'

fuzz: libraries ## Fuzz the parsers with libFuzzer [FUZZ_SECONDS=600 ARGS="fields flags"]
	@Tests/Fuzz/run.sh $(ARGS)

lint: ## Check the Swift and the scripts
	@.scripts/need shellcheck
	@.scripts/lint

bench: benchmarks ## Measure speed and memory [ARGS="--only NAME"]
	$(BENCH) $(ARGS)

bench-full: benchmarks ## The same, up to everyone on Earth
	$(BENCH) --full $(ARGS)

fit-results: benchmarks ## Measure the results in docs/data.md [NOWCAST=FILE]
	for name in known-fits coverage forecasts grid-fits; do $(BENCH) --only $$name || exit; done

soak: release ## Run the long trials [TRIALS=user ACTIONS=50000 SEED=1]
	@.scripts/need python3 $(if $(filter terminals,$(or $(TRIALS),terminals)),$(DESKTOP))
	$(SOAK) .build/release/contagion $(TRIALS) --actions $(or $(ACTIONS),50000)

soak-briefly: libraries ## A short visit from the random user, on the debug build [SEED=1]
	@.scripts/need python3
	swift build $(SWIFT_FLAGS) --product contagion
	$(SOAK) .build/debug/contagion user --actions 5000

compare: release $(AGAINST:%=.build/releases/%/contagion) ## Compare with earlier releases on random scripts [AGAINST=COMMIT SCRIPTS=3000]
	@.scripts/need python3
	for old in $(AGAINST); do \
	  python3 -B Tests/Compatibility/compare.py .build/releases/$$old/contagion .build/release/contagion $(SCRIPTS) || exit; \
	done

docs: libraries ## Remake docs/reference.md from the tables in Sources/Model/Commands
	$(MANUALS) reference > .build/reference.md
	cp .build/reference.md docs/reference.md

screenshot: release ## Remake the README's animation
	@.scripts/need tmux python3 ffmpeg librsvg2-bin fonts-dejavu-core
	.scripts/capture.py .build/release/contagion

check-docs: libraries ## Fail if docs/reference.md is out of date
	$(MANUALS) reference > .build/reference.md
	@diff -u docs/reference.md .build/reference.md || \
	  { echo "docs/reference.md is out of date. Run: make docs" >&2; exit 1; }

install: $(STAGE) ## Install the program, its man page and completions [PREFIX=... DESTDIR=...]
	@.scripts/installed-files copy $(STAGE) "$(DESTDIR)" "$(PREFIX)"

uninstall: ## Remove what install put there [PREFIX=... DESTDIR=...]
	@.scripts/installed-files remove "$(DESTDIR)" "$(PREFIX)"

package: $(STAGE) ## Make a .deb and a tarball in .build/packages [MAINTAINER=...]
	@.scripts/package $(STAGE) .build/packages

check-package: package ## Check the .deb with lintian, and the tarball with both kinds of tar
	@.scripts/need lintian libarchive-tools
	@Tests/Elsewhere/packages.sh $(STAGE)

clean: ## Delete everything that was built
	rm -rf .build

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

libraries:
	@.scripts/need swift
	@test -d "$(OWN_READLINE)" || .scripts/need libreadline-dev || \
	  .scripts/unpack-library libreadline-dev "$(OWN_READLINE)"
	@test -d "$(OWN_ZLIB)" || .scripts/need zlib1g-dev || \
	  .scripts/unpack-library zlib1g-dev "$(OWN_ZLIB)"

release: libraries
	$(RELEASE) --product contagion

benchmarks: release .build/numba/ready
	$(RELEASE) --product Benchmarks

.build/numba/ready .build/pandas/ready .build/scipy/ready: .build/%/ready:
	@.scripts/need python3-venv
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check $* $(if $(filter numba,$*),scipy)
	touch $@

.build/releases/%/contagion:
	mkdir -p $(@D)
	git archive $* | tar -xf - -C $(@D)
	$(MAKE) -C $(@D) release
	cp $(@D)/.build/release/contagion $@

# A real target, so that `sudo make install` after `make` builds nothing and needs no Swift.
$(STAGE): Package.swift Makefile .scripts/stage docs/install.md $(shell find Sources)
	@$(MAKE) --no-print-directory release
	$(RELEASE) --product Manuals
	@.scripts/stage .build/release $@
