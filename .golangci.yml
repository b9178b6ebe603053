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
        # What all components share knows no component and no distribution.
        shared:
          list-mode: lax
          files: ["**/internal/tree/**", "**/internal/condition/**", "**/internal/keys/**", "**/internal/jsonfield/**", "**/internal/cmdline/**", "**/internal/decode/**", "**/internal/manifest/**", "**/internal/cluster/**", "**/internal/state/**", "**/internal/observed/**", "**/internal/validate/**", "**/internal/spec/**", "**/internal/podspec/**", "!$test"]
          deny:
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/component, desc: see CONTRIBUTING.md}
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/distro, desc: see CONTRIBUTING.md}
        # A distribution is given a resolved cluster, and knows nothing of the host or of the record.
        distributions:
          list-mode: lax
          files: ["**/internal/distro/**", "!$test"]
          deny:
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/component, desc: see CONTRIBUTING.md}
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/observed, desc: see CONTRIBUTING.md}
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/state, desc: see CONTRIBUTING.md}
        # Only package reconcile names a distribution or an add-on.
        components:
          list-mode: lax
          files: ["**/internal/component/**", "**/internal/emit/**", "**/internal/rollout/**", "**/internal/diagnose/**", "!$test"]
          deny:
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/distro/k, desc: see CONTRIBUTING.md}
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/, desc: see CONTRIBUTING.md}
        # What runs in pods imports nothing of the function.
        helper:
          list-mode: lax
          files: ["**/internal/helper/**", "!$test"]
          deny:
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/, desc: see CONTRIBUTING.md}
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/helper/
        # The function shares only the protocol with what runs in pods.
        function:
          list-mode: lax
          files: ["**/internal/component/**", "**/internal/distro/**", "**/internal/emit/**", "**/internal/rollout/**", "**/internal/diagnose/**", "**/internal/reconcile/**", "**/internal/podspec/**", "**/internal/state/**", "**/internal/validate/**", "!$test"]
          deny:
          - {pkg: github.com/function-managed-cluster/function-managed-cluster/internal/helper/, desc: see CONTRIBUTING.md}
          - {pkg: helm.sh/helm, desc: only cmd/charts links Helm}
          allow:
          - github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol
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
