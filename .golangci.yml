version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - forbidigo
    - gochecknoinits
    - gochecksumtype
    - lll
    - misspell
    - nolintlint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    # Imports point down this list; docs/architecture.md says why. Tests may import anything.
    depguard:
      rules:
        made-up-results:
          files: ["!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/verdict/verdicttest
        bench:
          files: ["${base-path}/bench/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
        analyze:
          files: ["${base-path}/analyze/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
        check:
          files: ["${base-path}/check/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
        decide:
          files: ["${base-path}/decide/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
        lean:
          files: ["${base-path}/lean/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
        specfile:
          files: ["${base-path}/specfile/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
        encode:
          files: ["${base-path}/encode/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
        smt:
          files: ["${base-path}/smt/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
            - pkg: github.com/tightspec/tightspec/encode
        report:
          files: ["${base-path}/report/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
            - pkg: github.com/tightspec/tightspec/encode
            - pkg: github.com/tightspec/tightspec/smt
        verdict:
          files: ["${base-path}/verdict/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
            - pkg: github.com/tightspec/tightspec/encode
            - pkg: github.com/tightspec/tightspec/smt
            - pkg: github.com/tightspec/tightspec/report
        core:
          files: ["${base-path}/core/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
            - pkg: github.com/tightspec/tightspec/encode
            - pkg: github.com/tightspec/tightspec/smt
            - pkg: github.com/tightspec/tightspec/report
            - pkg: github.com/tightspec/tightspec/verdict
        sys:
          files: ["${base-path}/sys/**", "!$test"]
          deny:
            - pkg: github.com/tightspec/tightspec/driver
            - pkg: github.com/tightspec/tightspec/bench
            - pkg: github.com/tightspec/tightspec/analyze
            - pkg: github.com/tightspec/tightspec/check
            - pkg: github.com/tightspec/tightspec/decide
            - pkg: github.com/tightspec/tightspec/lean
            - pkg: github.com/tightspec/tightspec/specfile
            - pkg: github.com/tightspec/tightspec/encode
            - pkg: github.com/tightspec/tightspec/smt
            - pkg: github.com/tightspec/tightspec/report
            - pkg: github.com/tightspec/tightspec/verdict
            - pkg: github.com/tightspec/tightspec/core
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^verdict\.(Witnessed|Excluded|ExcludedUpTo)$
          msg: only a decider makes evidence; combine what one gave you
        - pattern: ^verdict\.Recall$
          msg: only the owner of a cache recalls evidence
    lll:
      line-length: 120
      tab-width: 4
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
  exclusions:
    rules:
      # The deciders: the evaluator and the solver, Lean, and the runners of real code and of its tests.
      - linters: [forbidigo]
        text: only a decider
        path: ^(decide/[^/]*|lean/(audit|evaluate|mutants|prove|survey)/.*|lean/read/builds|analyze/diverge/confirm|analyze/mutate/suite/suite)\.go$
      - linters: [forbidigo]
        text: only the owner
        path: ^analyze/argue/memory\.go$
      - linters: [forbidigo]
        path: ^verdict/|_test\.go$
      - linters: [lll]
        path: _test\.go$
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
