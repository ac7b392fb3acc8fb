# Scenarios and cases on each merge, as a GitHub Actions workflow. Copy it to .github/workflows/.
# Every reply is pinned, so it needs no model and no secret. To add your library, put its folder
# after config/scenarios, and name the agent under test with --agent.
name: scenarios
on:
  push:
    branches: [main]
  pull_request:
  merge_group:
permissions:
  contents: read
jobs:
  scenarios:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: ./labgate cases run config/scenarios --junit scenarios.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: scenarios, path: scenarios.xml}
