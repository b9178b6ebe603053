version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errorlint
  - gocritic
  - misspell
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - usestdlibvars
  - wastedassign
  settings:
    depguard:
      rules:
        # These know nothing of how a cluster is checked, built or planned.
        base:
          list-mode: lax
          files: ["**/internal/tree/**", "**/internal/condition/**", "**/internal/keys/**", "**/internal/wire/**", "**/internal/decode/**", "**/internal/jsonfield/**", "**/internal/cluster/**", "!$test"]
          deny: &ours [{pkg: github.com/function-managed-cluster/function-managed-cluster/internal/, desc: see the package's doc comment}]
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/tree
          - github.com/function-managed-cluster/function-managed-cluster/internal/condition
          - github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield
        # What is observed, recorded and refused knows no builder.
        checks:
          list-mode: lax
          files: ["**/internal/observed/**", "**/internal/record/**", "**/internal/validate/**", "!$test"]
          deny: *ours
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/tree
          - github.com/function-managed-cluster/function-managed-cluster/internal/condition
          - github.com/function-managed-cluster/function-managed-cluster/internal/cluster
          - github.com/function-managed-cluster/function-managed-cluster/internal/wire
          - github.com/function-managed-cluster/function-managed-cluster/internal/observed
          - github.com/function-managed-cluster/function-managed-cluster/internal/record
          - github.com/function-managed-cluster/function-managed-cluster/internal/decode
        # Builders know neither the planner nor any one distribution.
        builders:
          list-mode: lax
          files: ["**/internal/workload/**", "**/internal/inpod/**", "**/internal/apiserver/**", "**/internal/delivery/**", "**/internal/endpoint/**", "**/internal/datastore/**", "**/internal/snapshot/**", "**/internal/distro/**", "**/internal/controlplane/**", "**/internal/agents/**", "**/internal/addon/**", "**/internal/rollout/**", "**/internal/diagnose/**", "!$test"]
          deny: *ours
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/tree
          - github.com/function-managed-cluster/function-managed-cluster/internal/condition
          - github.com/function-managed-cluster/function-managed-cluster/internal/cluster
          - github.com/function-managed-cluster/function-managed-cluster/internal/wire
          - github.com/function-managed-cluster/function-managed-cluster/internal/observed
          - github.com/function-managed-cluster/function-managed-cluster/internal/record
          - github.com/function-managed-cluster/function-managed-cluster/internal/decode
          - github.com/function-managed-cluster/function-managed-cluster/internal/validate
          - github.com/function-managed-cluster/function-managed-cluster/internal/keys
          - github.com/function-managed-cluster/function-managed-cluster/internal/workload
          - github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol
          - github.com/function-managed-cluster/function-managed-cluster/internal/inpod
          - github.com/function-managed-cluster/function-managed-cluster/internal/apiserver
          - github.com/function-managed-cluster/function-managed-cluster/internal/delivery
          - github.com/function-managed-cluster/function-managed-cluster/internal/endpoint
          - github.com/function-managed-cluster/function-managed-cluster/internal/datastore
          - github.com/function-managed-cluster/function-managed-cluster/internal/distro$
          - github.com/function-managed-cluster/function-managed-cluster/internal/addon/
        # The planner knows no distribution, add-on or pod.
        plan:
          list-mode: lax
          files: ["**/internal/plan/**", "!$test"]
          deny: *ours
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/tree
          - github.com/function-managed-cluster/function-managed-cluster/internal/condition
          - github.com/function-managed-cluster/function-managed-cluster/internal/cluster
          - github.com/function-managed-cluster/function-managed-cluster/internal/wire
          - github.com/function-managed-cluster/function-managed-cluster/internal/observed
          - github.com/function-managed-cluster/function-managed-cluster/internal/record
          - github.com/function-managed-cluster/function-managed-cluster/internal/decode
          - github.com/function-managed-cluster/function-managed-cluster/internal/validate
          - github.com/function-managed-cluster/function-managed-cluster/internal/keys
          - github.com/function-managed-cluster/function-managed-cluster/internal/workload
          - github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol
          - github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield
          - github.com/function-managed-cluster/function-managed-cluster/internal/components
          - github.com/function-managed-cluster/function-managed-cluster/internal/delivery
          - github.com/function-managed-cluster/function-managed-cluster/internal/endpoint
          - github.com/function-managed-cluster/function-managed-cluster/internal/snapshot
          - github.com/function-managed-cluster/function-managed-cluster/internal/rollout
          - github.com/function-managed-cluster/function-managed-cluster/internal/diagnose
        # What runs in pods shares only its protocol with the function.
        helper:
          list-mode: lax
          files: ["**/internal/helper/**", "!$test"]
          deny: *ours
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/helper/
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
    - comments
    - std-error-handling

formatters:
  enable:
  - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
