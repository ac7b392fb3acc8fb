# An exam on each change to a prompt, as a GitHub Actions workflow. Copy it to .github/workflows/.
# Set the variables LABGATE_LLM_URL and LABGATE_LLM_MODEL, and the secret LABGATE_LLM_KEY.
# It makes 1,440 calls: 240 questions, 3 repeats, 2 prompts.
name: exam
on:
  pull_request:
    paths: [config/prompts/step.yaml]
permissions:
  contents: read
concurrency:
  group: exam-${{ github.ref }}
  cancel-in-progress: true
jobs:
  exam:
    # A pull request from a fork gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 2}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      # The checkout is the pull request merged into its base, which is its first parent.
      - run: git show HEAD^1:config/prompts/step.yaml > before.yaml
      - run: ./labgate --version
      - run: >-
          ./labgate exam --agent llm:config/prompts/step.yaml --against llm:before.yaml
          --repeats 3 --min-accuracy 0.8 --max-flagged 0.02 --out exam
        env:
          LABGATE_LLM_URL: ${{ vars.LABGATE_LLM_URL }}
          LABGATE_LLM_MODEL: ${{ vars.LABGATE_LLM_MODEL }}
          LABGATE_LLM_KEY: ${{ secrets.LABGATE_LLM_KEY }}
      - if: ${{ !cancelled() }}
        run: cat exam/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: exam, path: exam}
