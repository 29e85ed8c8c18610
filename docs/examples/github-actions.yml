# Copy to .github/workflows/specs.yml. It checks the folder specs in two shards.
name: specs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # Pin a version: the shards must agree on it, and the cache belongs to it.
  TIGHTSPEC: github.com/tightspec/tightspec/cmd/tightspec@latest

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/tightspec
          key: tightspec-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: tightspec-${{ matrix.shard }}-
      - name: Install
        run: |
          go install "$TIGHTSPEC"
          tightspec setup z3
      - name: Check
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The merged report decides the outcome, so a shard only has to leave its own.
        run: tightspec check specs --shard "$SHARD/$SHARDS" --output "shard-$SHARD.json" || test -s "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - run: go install "$TIGHTSPEC"
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Merge
        run: tightspec report merge shard-*.json --accept bounded -o tightspec.sarif -o tightspec.md -o tightspec.html
      - name: Summary
        if: ${{ !cancelled() && hashFiles('tightspec.md') != '' }}
        run: cat tightspec.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: tightspec.html
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('tightspec.sarif') != '' }}
        with:
          sarif_file: tightspec.sarif
