name: CI
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./ci
        with:
          scenario: ci/gate.yaml
          budget: 15m
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: gate
          path: |
            cbench-gate
            !cbench-gate/logs
