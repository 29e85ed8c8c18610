# Copy to .github/workflows/specs.yml. It checks the folder specs in two shards.
name: specs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # Your own copy of tightspec. Name a tag: the shards must agree on the version.
  TIGHTSPEC_URL: ${{ vars.TIGHTSPEC_URL }}
  TIGHTSPEC_REF: main

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tightspec
          key: tightspec-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: tightspec-${{ matrix.shard }}-
      - name: Install
        run: |
          git clone --depth 1 --branch "$TIGHTSPEC_REF" "$TIGHTSPEC_URL" "$RUNNER_TEMP/tightspec"
          go -C "$RUNNER_TEMP/tightspec" install ./cmd/tightspec
          tightspec setup z3
      - name: Check
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The merged report decides the outcome, so a shard only has to leave its own.
        run: tightspec check specs --shard "$SHARD/$SHARDS" --output "shard-$SHARD.json" || test -s "shard-$SHARD.json"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      actions: read # upload-sarif needs it in a private repository
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Install
        run: |
          git clone --depth 1 --branch "$TIGHTSPEC_REF" "$TIGHTSPEC_URL" "$RUNNER_TEMP/tightspec"
          go -C "$RUNNER_TEMP/tightspec" install ./cmd/tightspec
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Merge
        run: tightspec report merge shard-*.json --accept bounded -o tightspec.sarif -o tightspec.md -o tightspec.html
      - name: Summary
        if: ${{ !cancelled() && hashFiles('tightspec.md') != '' }}
        run: cat tightspec.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: tightspec.html
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('tightspec.sarif') != '' }}
        with:
          sarif_file: tightspec.sarif
