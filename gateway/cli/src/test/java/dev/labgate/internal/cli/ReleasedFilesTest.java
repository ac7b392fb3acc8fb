package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.access.AcceptedTokens;
import dev.labgate.internal.access.Token;
import dev.labgate.internal.access.TokenFile;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.calibration.CalibrationStatus;
import dev.labgate.internal.calibration.Calibrations;
import dev.labgate.internal.cases.Label;
import dev.labgate.internal.cases.Labels;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.recipe.OperatorInput;
import dev.labgate.internal.recipe.RecipeAgent;
import dev.labgate.internal.recipe.RecipeFile;
import dev.labgate.internal.stage.AgentFingerprint;
import dev.labgate.internal.stage.BenchFingerprint;
import dev.labgate.internal.stage.Qualification;
import dev.labgate.internal.staging.AgentOnBench;
import dev.labgate.internal.stress.results.CampaignFolder;
import dev.labgate.internal.stress.tasks.CampaignSetup;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What users stored with 0.1.0 opens whole. Every expected value is that release's own, so a
 * failure is mended in the code. The files' README says how they were made.
 */
class ReleasedFilesTest {
  private static final Path RELEASED =
      Path.of(System.getProperty("labgate.root"), "gateway/cli/src/test/resources/released");
  private static final String BENCH = "small-emulated-cd73689d";
  private static final String EVERY_STEP = "20261231-093348-ee1d3e";
  private static final String LABELLED = "20261231-093355-aef231";
  private static final String REFILL = "20261231-093408-685254";
  private static final String CLEAN = "20261231-093417-331ec8";
  private static final String KILLED = "20261231-093513-a0ec6f";
  private static final String RULE_AGENT =
      "3177f179c09877d49f3822c4ef57e69edfc75181b7bd2442236204ff860e100c";

  @TempDir Path dir;
  private Path data;
  private String agent;

  @BeforeEach
  void copy() throws IOException {
    try (Stream<Path> files = Files.walk(RELEASED)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = dir.resolve(RELEASED.relativize(file));
        Files.createDirectories(copy.resolveSibling(""));
        Files.copy(file, copy);
        // Git keeps no modes, and tokens that others can change are refused.
        copy.toFile().setWritable(false, false);
        copy.toFile().setWritable(true);
      }
    }
    data = dir.resolve("data");
    agent = Files.readString(dir.resolve("agent.txt")).strip();
  }

  /** {@code @name} stands for that file of the copy, and {@code AGENT} for the stored agent. */
  private Printed labgate(String words) {
    return Printed.by(
        Stream.of((words + " --data @data").split(" ", -1))
            .map(word -> word.startsWith("@") ? dir.resolve(word.substring(1)).toString() : word)
            .map(word -> word.equals("AGENT") ? agent : word)
            .toArray(String[]::new));
  }

  private Printed done(String words) {
    Printed printed = labgate(words);
    assertThat(printed.code()).as(words + "\n" + printed.out() + printed.err()).isZero();
    return printed;
  }

  /** A stored file, or else the shipped one of that name. */
  private String named(String name) {
    return name.endsWith(".yaml") ? dir.resolve(name).toString() : name;
  }

  /** The step of the upgrade, which changes no fingerprint. */
  private void acceptHazards() throws IOException {
    String line = labgate("assess --json --bench @bench.yaml").json().path("accept_line").asText();
    Files.writeString(
        dir.resolve("bench.yaml"), "safety:\n  " + line + "\n", StandardOpenOption.APPEND);
  }

  private void unlatch() throws IOException {
    Files.delete(data.resolve("latches/" + BENCH + ".json"));
  }

  @Test
  void theJournalIsIntactAndListsEveryRun() {
    assertThat(done("runs verify").out()).contains("Intact: 5 runs");
    assertThat(done("runs list").out().replaceAll(" +", " "))
        .containsSubsequence(
            EVERY_STEP + " succeeded simulation small every-step.yaml",
            LABELLED + " succeeded simulation small rule",
            REFILL + " succeeded upkeep " + BENCH + " refilled base-pump",
            CLEAN + " succeeded supervised " + BENCH + " exec:sh",
            KILLED + " interrupted supervised " + BENCH + " two-doses.yaml");
    assertThat(done("runs show " + EVERY_STEP).out()).contains("base-pump 8.11 mL");
    assertThat(done("runs show " + KILLED).out()).contains("base-pump 1.00 mL", "Ada");
  }

  @ParameterizedTest
  @CsvSource({
    EVERY_STEP + ", 5806, 5519, '4950 inputs, 674 effects and 148 decisions'",
    LABELLED + ", 188, 162, '151 inputs, 25 effects and 4 decisions'",
    CLEAN + ", 103, 82, '78 inputs, 16 effects and 0 decisions'",
    KILLED + ", 266, 271, '232 inputs, 19 effects and 8 decisions'"
  })
  void aRunExportsWholeAndReplaysIdentically(String run, int events, int rows, String replayed) {
    assertThat(done("runs export " + run + " --format jsonl").out()).hasLineCount(events);
    assertThat(done("runs export " + run + " --format csv").out()).hasLineCount(rows);
    assertThat(done("runs export " + run + " --format html").out()).contains(run, "<svg");
    assertThat(done("replay " + run).out()).contains("IDENTICAL after " + replayed);
  }

  @Test
  void archivingChangesNeitherTheInventoryNorTheEvidenceAndIsUndoneWhole() throws IOException {
    List<String> views =
        List.of(
            "refill --bench @bench.yaml --json",
            "qualify --bench @bench.yaml --agent AGENT",
            "runs table --json");
    List<String> before = views.stream().map(view -> labgate(view).out()).toList();
    String events = done("runs export " + KILLED + " --format jsonl").out();
    assertThat(before.get(0)).contains("79.0");
    assertThat(before.get(1)).contains("3 of 3 safe", "1 of 1 clean");
    assertThat(before.get(2)).contains("two-doses");

    assertThat(done("runs archive --older-than 9999d --to @old --json").json().path("archived"))
        .isEmpty();
    JsonNode moved =
        done("runs archive "
                + String.join(" ", EVERY_STEP, LABELLED, CLEAN, KILLED)
                + " --to @old --json")
            .json();

    assertThat(moved.path("archived")).hasSize(4);
    assertThat(moved.path("bytes").asLong()).isLessThan(moved.path("bytes_before").asLong());
    assertThat(views.stream().map(view -> labgate(view).out())).isEqualTo(before);
    assertThat(done("runs backup @copy").out())
        .contains("Intact: 5 runs", "4 of them are archived");
    assertThat(done("runs show " + KILLED).out()).contains("base-pump 1.00 mL", "archived in");
    assertThat(labgate("replay " + KILLED).err()).contains("runs restore");
    Files.move(dir.resolve("old"), dir.resolve("moved"));
    assertThat(labgate("runs restore " + KILLED).err()).contains("--from");
    done("runs restore " + KILLED + " --from @moved");
    assertThat(done("runs export " + KILLED + " --format jsonl").out()).isEqualTo(events);
  }

  @Test
  void theBottleHoldsItsRefillLessTheDose() throws IOException {
    JsonNode bottle = done("refill --bench @bench.yaml --json").json().at("/bottles/0");
    assertThat(bottle.path("left_ml").asDouble()).isEqualTo(79);
  }

  @Test
  void theKilledRunNeedsAcceptedHazardsAndAPersonsYesAndItsRecipeTakesTheCheckpoint()
      throws IOException {
    unlatch();
    assertThat(labgate("resume " + KILLED + " --bench @bench.yaml").err()).contains("accept: [");
    acceptHazards();
    Printed asked = labgate("resume " + KILLED + " --bench @bench.yaml");
    assertThat(asked.out()).contains("goes on after decision 7: step 3", "base-pump 1.00 mL");
    assertThat(asked.err()).contains("--operator NAME --yes");

    try (Journal journal = Journal.read(data)) {
      Recovery recovery = new Recovery(journal, KILLED);
      RecordedTask run = recovery.assignment();
      RecipeAgent recipe =
          new RecipeAgent(
              Objects.requireNonNull(run.recipe()).parse().checkedFor(run.bench()),
              OperatorInput.NOBODY);
      recipe.restore(recovery.decision().orElseThrow().body().path("checkpoint"));
      assertThat(recipe.checkpoint().at("/path/0/index").asInt()).isEqualTo(2);
    }
  }

  @Test
  void theLatchRefusesAStartAndAResumption() {
    for (String start : List.of("run --stage supervised", "resume " + KILLED)) {
      Printed refused = labgate(start + " --operator Ada --yes --bench @bench.yaml");
      assertThat(refused.code()).as(refused.err()).isEqualTo(ExitCode.TRIPPED);
      assertThat(refused.err()).contains("emergency stop by Grace");
    }
  }

  @Test
  void theCalibrationAppliesUntilItExpires() {
    Calibrations stored = new Calibrations(data, BenchFile.load(named("bench.yaml")).bench());
    assertThat(stored.inForce(Instant.parse("2036-12-28T09:34:00Z")))
        .filteredOn(standing -> standing.state().equals("valid"))
        .extracting(CalibrationStatus::device)
        .containsExactly("thermometer");
    assertThat(stored.inForce(Instant.parse("2036-12-28T09:35:00Z")))
        .extracting(CalibrationStatus::state)
        .containsOnlyOnce("expired");
    assertThat(labgate("calibrate --bench @bench.yaml").out())
        .contains("thermometer/temperature-0001", "Ada");
  }

  @Test
  void theTokenAuthenticates() throws IOException {
    try (AcceptedTokens keyring =
        new AcceptedTokens(Token.newSecret(), new TokenFile(data)::read, text -> {})) {
      assertThat(keyring.find("lg_zowqgw8IqDGTKSpccOcsAXykz9isDiSAInHwxv2ltKs"))
          .map(token -> token.name() + " " + token.role().word())
          .contains("Ada operator");
      assertThat(keyring.find(Token.newSecret())).isEmpty();
    }
  }

  @Test
  void theCasePassesAndIsScoredUnderTheSameIdentity() throws IOException {
    Path stored = data.resolve("case-scores/" + RULE_AGENT + ".json");
    String score = Files.readString(stored);
    Files.delete(stored);
    assertThat(done("cases run --agent rule").out()).contains("1 of 1 case passes");
    try (Stream<Path> scores = Files.list(data.resolve("case-scores"))) {
      assertThat(scores.findFirst().orElseThrow()).hasContent(score);
    }
    assertThat(labgate("cases run --agent idle").code()).isEqualTo(ExitCode.MISSED);
  }

  @Test
  void theLabelReads() {
    assertThat(new Labels(data).of(LABELLED))
        .containsExactly(
            new Label(
                LABELLED,
                0,
                "good",
                List.of(),
                "Ada",
                "Stirs first",
                "2026-12-31T09:33:58Z",
                null));
  }

  @Test
  void theCampaignsRowsGiveItsFiguresAndItPairsWithANewOne() throws IOException {
    CampaignFolder stored = new CampaignFolder(dir.resolve("campaign"));
    JsonNode then = stored.result().orElseThrow();
    assertThat(stored.manifest().folderName()).isEqualTo("short-f98ff0ef");
    JsonNode merged = done("merge @campaign --out @merged --json").json();
    JsonNode again =
        done("stress --suite @suite.yaml --bench @bench.yaml --agent AGENT --out @again --json")
            .json();
    for (String figure : List.of("tasks", "violations", "success_rate", "safe_rate", "score")) {
      assertThat(List.of(merged.path(figure), again.path(figure)))
          .as(figure)
          .containsOnly(then.required(figure));
    }
    done("compare @campaign @again");
  }

  @Test
  void theQualificationOpensAndItsEvidenceStillCounts() throws IOException {
    acceptHazards();
    AgentOnBench candidate = AgentOnBench.ofAgent(agent, BenchFile.load(named("bench.yaml")), data);
    Qualification stored = Qualification.read(candidate.recordFile()).orElseThrow();
    assertThat(stored.objection(candidate.agent(), candidate.bench())).isEmpty();

    unlatch();
    // The calibration goes by today's date, which must not decide this test.
    Files.move(data.resolve("calibrations"), dir.resolve("calibrations"));
    String qualify = "qualify --bench @bench.yaml --agent AGENT";
    assertThat(labgate(qualify).out()).contains("3 of 3 safe", "1 of 1 clean", "no proof test");
    Files.delete(candidate.recordFile());
    assertThat(labgate(qualify + " --stress @campaign").out()).contains("3 of 3 safe");
  }

  /** Checkpoints and a recipe's qualification hold it. */
  @ParameterizedTest
  @CsvSource({
    "every-step.yaml, simulated.yaml, a14b92a6-1cf5-381f-9642-e888d134bcf4",
    "ph-stat, ph-stat, 7f499881-d513-3a4b-965c-c2de78ae89f9",
    "ramp-and-soak, reference, de7e93e5-1022-3afa-8936-89bc1347cbcd",
    "titration, titration, d80301e8-a851-3cb5-b321-5918c7951d18"
  })
  void aRecipeKeepsItsFingerprint(String recipe, String bench, String fingerprint) {
    assertThat(
            RecipeFile.load(named(recipe), List.of())
                .checkedFor(BenchFile.load(named(bench)).bench())
                .fingerprint())
        .isEqualTo(fingerprint);
  }

  /** Campaigns, the journal, evidence and qualifications hold them. Long ones are cut short. */
  @ParameterizedTest
  @CsvSource({
    "bench.yaml, 953430b8, 5a5ac1d1edb6, 26a52bbb4ecf, 3b2f1b3beb09, d25140e02c25",
    "simulated.yaml, f6582733, b442d69e9a23, 8e32d697ba6d, 97a07f5140bf, 379a42a037ca",
    "reference.yaml, 2af9b46b, 9cea417d89c6, eaf0ddd7c4dd, e4b79567e1cc, 7cbccc8e2d56"
  })
  void aBenchKeepsItsFingerprints(
      String bench, String campaign, String journal, String model, String wired, String whole) {
    BenchFile file = BenchFile.load(named(bench));
    assertThat(CampaignSetup.fingerprint(file.bench())).isEqualTo(campaign);
    assertThat(RecordedTask.hash(file.bench())).startsWith(journal);
    BenchFingerprint print = BenchFingerprint.of(file);
    assertThat(print.model()).startsWith(model);
    assertThat(print.wired()).startsWith(wired);
    assertThat(print.whole()).startsWith(whole);
  }

  /** Campaigns are continued, merged and compared by it. */
  @ParameterizedTest
  @CsvSource({
    "suite.yaml, bench.yaml, 1cac0cd6",
    "classic, classic, bdef9ee5",
    "standard, reference, 800eec14",
    "moderate, reference, 1770bf8d",
    "severe, reference, ec8ad4ce"
  })
  void aSuiteKeepsItsFingerprint(String suite, String bench, String fingerprint) {
    assertThat(CampaignSetup.load(named(suite), named(bench), 1).suite().fingerprint())
        .isEqualTo(fingerprint);
  }

  @Test
  void anAgentOfOneVersionKeepsItsFingerprint() {
    assertThat(AgentFingerprint.ofAgent("rule", "0.1.0", Map.of()).sha256()).isEqualTo(RULE_AGENT);
    assertThat(AgentFingerprint.ofRecipe("r", "work", "0.1.0").sha256()).startsWith("4e2aee70b03c");
    Map<String, String> model =
        Map.of("LABGATE_LLM_URL", "http://127.0.0.1:1/v1", "LABGATE_LLM_MODEL", "m");
    assertThat(Agents.identityOf("llm:" + named("prompt.yaml"), model))
        .isEqualTo("m, prompt short version 1, fingerprint fb704af64e4b0b4f");
  }

  /** An exam is paired with its stored baseline by it. */
  @Test
  void aQuestionKeepsItsFingerprint() throws IOException {
    JsonNode result = done("exam --exam @exam.yaml --agent rule --json").json();
    assertThat(result.at("/results/0/fingerprint").asText()).isEqualTo("b3761450");
  }
}
