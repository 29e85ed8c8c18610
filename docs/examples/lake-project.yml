# Copy to .github/workflows/specs.yml. It checks the Lake project at the root of the repository.
name: specs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  actions: read # upload-sarif needs it in a private repository
  contents: read
  security-events: write

env:
  # Your own copy of tightspec. Name a tag, so that a new check does not arrive by surprise.
  TIGHTSPEC_URL: ${{ vars.TIGHTSPEC_URL }}
  TIGHTSPEC_REF: main

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # compare reads the base of a pull request
      - uses: leanprover/lean-action@v1 # installs the project's Lean, and runs lake build
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tightspec
          key: tightspec-${{ github.sha }}
          restore-keys: tightspec-
      - name: Install
        run: |
          git clone --depth 1 --branch "$TIGHTSPEC_REF" "$TIGHTSPEC_URL" "$RUNNER_TEMP/tightspec"
          go -C "$RUNNER_TEMP/tightspec" install ./cmd/tightspec
          tightspec setup z3
      - name: Check
        # Make the baseline with `tightspec check . -o baseline.json`, and commit it.
        run: tightspec check . --baseline baseline.json --accept bounded -o tightspec.sarif -o check.md
      - name: Compare
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: tightspec compare --base "$BASE" . --accept bounded -o compare.md
      - name: Summary
        if: ${{ !cancelled() }}
        run: cat compare.md check.md >> "$GITHUB_STEP_SUMMARY" || true
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('tightspec.sarif') != '' }}
        with:
          sarif_file: tightspec.sarif
