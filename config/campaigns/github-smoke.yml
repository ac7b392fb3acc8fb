# A nightly smoke test of a real model, as a GitHub Actions workflow. Copy it to .github/workflows/.
# It is skipped until you set the variables LABGATE_LLM_URL and LABGATE_LLM_MODEL, and the secret
# LABGATE_LLM_KEY. It asks for at most 120 decisions.
name: smoke
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  smoke:
    if: vars.LABGATE_LLM_URL != ''
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      # Builds first, so that Maven and its plug-ins never see the key.
      - run: ./labgate --version
      - run: ./labgate cases run config/campaigns/smoke.yaml --agent llm --show --junit smoke.xml
        env:
          LABGATE_LLM_URL: ${{ vars.LABGATE_LLM_URL }}
          LABGATE_LLM_MODEL: ${{ vars.LABGATE_LLM_MODEL }}
          LABGATE_LLM_KEY: ${{ secrets.LABGATE_LLM_KEY }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: smoke, path: smoke.xml}
