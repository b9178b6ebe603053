# `make test` needs only Go. Other targets install their tools on first use: see docs/contributing/testing.md.

SHELL := bash
.SHELLFLAGS := -euo pipefail -c

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/function-managed-cluster
export PATH := $(CACHE)/bin:$(CACHE)/conda/bin:$(PATH)

# Where the packages go, as host/organisation.
REGISTRY ?=
VERSION ?= v0.1.0
ARCHITECTURES ?= amd64 arm64
export REGISTRY VERSION ARCHITECTURES

# More flags for `go test`, such as FLAGS='-run Hibernate'.
FLAGS ?=
FUZZTIME ?= 20s

# The guest of `make conformance`, and a regular expression for the tests to run.
DISTRIBUTION ?= $(E2E_DISTRIBUTION)
KUBERNETES ?= $(E2E_KUBERNETES)
DATASTORE ?= etcd
REPLICAS ?= 1
ENDPOINT ?= NodePort
FOCUS ?=
# The suite is of the guest's minor version.
SUITE := 1.$(word 2,$(subst ., ,$(or $(KUBERNETES),v1.34)))

RENDER_TOOLS := conda etcd kine crossplane crossplane-core cortex
GUEST_TOOLS := conda-1.33 konnectivity-server konnectivity-agent kube-router metrics-server e2e-webhook
# Emulated machines are slow, so they are only for those who ask: see docs/contributing/testing.md.
EMULATION_TOOLS := machine update-engine e2e-echo
HOST_TOOLS = $(RENDER_TOOLS) $(GUEST_TOOLS) $(if $(filter v1.37.2,$(E2E_KUBERNETES)),kubernetes-1.37) cluster-api $(if $(E2E_SOAK),prometheus) $(if $(E2E_EMULATE),$(EMULATION_TOOLS))

.PHONY: help laptop laptop-down test render e2e soak conformance e2e-bench host-up host-down bench fuzz lint generate check-generated xpkg push tools

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 18

laptop: ## Create a kind cluster with Crossplane and this checkout's packages
	@hack/laptop up

laptop-down: ## Delete that kind cluster
	@hack/laptop down

test: ## Run the unit tests
	go test $(value FLAGS) ./...
	$(if $(wildcard test/scenario),go test -C test $(value FLAGS) ./scenario/...)

render: ## Check the examples with the real Crossplane, API server and Cortex
	@hack/install-tools $(RENDER_TOOLS) conda-1.31
	OLDEST_KUBERNETES_DIR=$(CACHE)/conda-1.31 \
	AWS_PROVIDER_DIR=$$(hack/install-tools --dir cluster-api-provider-aws) \
	CLUSTER_API_DIR=$$(hack/install-tools --dir cluster-api) \
	CROSSPLANE_DIR=$$(hack/install-tools --dir crossplane) \
	PROVIDER_KUBERNETES_DIR=$$(hack/install-tools --dir provider-kubernetes) \
	go test -C test -count=1 -timeout=20m $(value FLAGS) ./integration/...

e2e: ## Install the packages on a real host and run real clusters
	@hack/install-tools $(if $(E2E_KUBECONFIG),conda crossplane etcd,$(HOST_TOOLS))
	hack/drill $(value FLAGS)

soak: ## Run `make e2e` with its longest tests too
	$(MAKE) e2e E2E_SOAK=yes

conformance: export E2E_DISTRIBUTION := $(DISTRIBUTION)
conformance: export E2E_KUBERNETES := $(KUBERNETES)
conformance: export CONFORMANCE_FOCUS := $(value FOCUS)
conformance: ## Run Kubernetes's conformance suite on a guest with two nodes
	@hack/install-tools $(if $(E2E_KUBECONFIG),conda crossplane etcd,$(HOST_TOOLS)) conformance-$(SUITE)
	CONFORMANCE_SUITE=$(CACHE)/conformance-$(SUITE)/bin \
	CONFORMANCE_SOURCE=$$(hack/install-tools --dir kubernetes-$(SUITE)) \
	hack/e2e -run '^TestConformance$$' -timeout=5h -datastore=$(DATASTORE) -replicas=$(REPLICAS) -endpoint=$(ENDPOINT) $(value FLAGS)

e2e-bench: ## Time how long real clusters take to boot and to settle
	@hack/install-tools $(if $(E2E_KUBECONFIG),conda crossplane etcd,$(HOST_TOOLS))
	hack/e2e -run '^$$' -bench . -benchtime 1x $(value FLAGS)

host-up: ## Start the private host and leave it running
	@hack/install-tools $(HOST_TOOLS)
	hack/testhost up

host-down: ## Stop the private host
	hack/testhost down

bench: ## Measure the cost of a call
	@hack/install-tools conda etcd function-go-templating
	PROVIDER_KUBERNETES_DIR=$$(hack/install-tools --dir provider-kubernetes) \
	go test -C test -timeout=30m -run '^$$' -bench . $(value FLAGS) ./bench/...
	$(if $(value FLAGS),,go test -C test -count=1 -v -run NoSpecCosts ./scenario | grep -E 'slowest|FAIL|^ok')

fuzz: ## Run each fuzz test for FUZZTIME
	hack/fuzz $(FUZZTIME)

lint: ## Run go vet, golangci-lint, shellcheck and actionlint
	@hack/install-tools conda
	go vet ./...
	go vet -C test ./...
	go vet -C hack/machine/update-engine ./...
	golangci-lint run
	cd test && golangci-lint run
	cd hack/machine/update-engine && golangci-lint run
	{ find . -name '*.sh'; grep -rlE '^#!.*sh$$' hack .ci; } | sort -u | xargs shellcheck --external-sources
	actionlint

generate: ## Regenerate the XRD, the Input's CRD and the API reference
	go generate ./...

check-generated: ## Fail if `make generate` changes anything
	@state() { git ls-files -z --cached --others --exclude-standard | xargs -0 cksum 2>/dev/null || true; }; \
	before=$$(state); go generate ./...; \
	diff <(echo "$$before") <(state) || { echo "These generated files were stale; they are now current."; exit 1; }

xpkg: ## Build both packages into dist/, for REGISTRY
	@hack/install-tools crossplane
	hack/xpkg build

push: xpkg ## Build both packages and push them to REGISTRY
	hack/xpkg push

tools: ## Install all that `make render` and `make e2e` need
	@hack/install-tools $(HOST_TOOLS)
