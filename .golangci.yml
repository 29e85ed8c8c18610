version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gochecknoinits
    - gochecksumtype
    - misspell
    - nolintlint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
