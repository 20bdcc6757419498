export CGO_ENABLED := 0
# A cache that checkouts share reports findings under another checkout's paths, where no exclusion matches them.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache

GOLANGCI_LINT := 2.12.2
GORELEASER := 2.11.2
NODE_MODULES := frontend/node_modules/.package-lock.json
NPM := npm --prefix frontend --silent

.PHONY: run build test race lint generate generate-server generate-app frontend screenshots bench faults dist snapshot

run: build ## Start Linnet on SQLite
	@LINNET_CONFIG="$${LINNET_CONFIG-}" bin/linnet serve

build: ## Build bin/linnet; needs only Go
	go build -o bin/linnet ./server/cmd/linnet

test: build $(NODE_MODULES) ## Run every test, and name those that were skipped
	@scripts/test.sh

race: build ## Run the concurrent packages and some end-to-end tests under the race detector; needs gcc
	@scripts/race.sh

lint: bin/golangci-lint $(NODE_MODULES) ## Run golangci-lint, Biome and tsc
	bin/golangci-lint run
	$(NPM) run lint
	$(NPM) run typecheck

generate: generate-server generate-app ## Regenerate the ent client, the GraphQL server and the app's types

generate-server:
	go generate ./ent ./graph

generate-app: $(NODE_MODULES)
	$(NPM) run generate

frontend: $(NODE_MODULES) ## Rebuild frontend/dist
	$(NPM) run build

screenshots: build $(NODE_MODULES) ## Remake the README's pictures; needs Chromium and sqlite3
	$(NPM) run screenshots

bench: build ## Measure; BENCH=NAME picks one benchmark
	go run ./server/testing/bench $(BENCH)

faults: build ## Break PostgreSQL and restart nodes under load, and count what was lost
	LINNET_BIN=$(CURDIR)/bin/linnet go test -count=1 -v ./server/testing/chaos -long

dist: bin/goreleaser ## Build a release into dist/; TARGETS=linux_amd64 picks platforms
	@scripts/dist.sh $(TARGETS)

snapshot: ## Record what the release RELEASE=vX.Y.Z must keep; needs PostgreSQL
	go test -count=1 -vet=off ./server/testing/compat -run '^TestRecording$$' \
		-release '$(or $(RELEASE),$(error Name the release, as in RELEASE=v1.2.0))'

$(NODE_MODULES): frontend/package-lock.json
	$(NPM) ci --no-audit --no-fund

# Links the target to the program of that name in a package from conda-forge.
from_conda = micromamba create -y -q -p $(CURDIR)/bin/conda-$(@F) -c conda-forge $(1) && ln -sf conda-$(@F)/bin/$(@F) $@
has_conda = command -v micromamba >/dev/null

# Compiling these takes minutes, so conda-forge's builds are used where there is micromamba.
bin/golangci-lint:
	$(has_conda) && $(call from_conda,golangci-lint=$(GOLANGCI_LINT)) || \
		GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT)

bin/goreleaser:
	$(has_conda) && $(call from_conda,goreleaser=$(GORELEASER)) || \
		GOBIN=$(CURDIR)/bin go install github.com/goreleaser/goreleaser/v2@v$(GORELEASER)

# Servers for the tests, which look for them on PATH and then in bin/.
bin/caddy:
	$(call from_conda,caddy)

bin/valkey-server:
	$(call from_conda,valkey-server) && ln -sf conda-$(@F)/bin/valkey-cli bin/
