version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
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
