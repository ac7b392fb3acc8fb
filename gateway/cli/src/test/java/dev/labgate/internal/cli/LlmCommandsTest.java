package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.cases.RunsByAgentVersion;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.serve.ServedBench;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Goals, campaigns and qualification with a scripted model. */
class LlmCommandsTest {
  private static final String PLAN = "scripted:plan";

  @TempDir Path dir;

  @AfterEach
  void forget() {
    ScriptedProvider.identity = "script";
  }

  private Printed labgate(String... args) {
    return Printed.by(
        Stream.concat(Stream.of(args), Stream.of("--json", "--data", dir.toString()))
            .toArray(String[]::new));
  }

  private Printed stress(String out, String shard) {
    return labgate(
        "stress",
        "--suite",
        "standard",
        "--agent",
        PLAN,
        "--tasks",
        "4",
        "--shard",
        shard,
        "--out",
        dir.resolve(out).toString());
  }

  private Printed merge() {
    return labgate("merge", dir + "/1", dir + "/2", "--out", dir + "/merged");
  }

  @Test
  void aGoalIsShownJournalledAndReplayedWithoutItsModel() throws IOException {
    ScriptedProvider.script =
        question -> "{\"plan\": [{\"stir_rpm\": 200}, {\"valve\": \"open\"}]}";
    Printed run = labgate("run", "--goal", "stir, then purge", "--agent", PLAN);
    assertThat(run.code()).isZero();
    assertThat(run.err()).contains("Goal: stir, then purge", "2. stir=200,valve=open for 1 min");
    assertThat(run.json().at("/truth/final/valve").asText()).isEqualTo("open");
    assertThat(run.json().at("/llm/calls").asInt()).isOne();
    assertThat(labgate("runs", "show", "last").err()).contains("stir, then purge");

    ScriptedProvider.script = question -> "";
    JsonNode replay = labgate("replay", "last").json();
    assertThat(replay.path("identical").asBoolean()).isTrue();
    assertThat(replay.path("decisions")).isEqualTo(run.json().path("steps"));
  }

  @Test
  void aGoalThatCannotBeRunIsBadUsage() {
    assertThat(labgate("run", "--goal", "warm", "--agent", "rule").err()).contains("llm:plan");
    assertThat(labgate("run", "--goal", " ", "--agent", PLAN).code()).isEqualTo(2);
    assertThat(labgate("run", "--goal", "warm", "--agent", PLAN, "--target", "ph=7").code())
        .isEqualTo(2);
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void aTakeOverIsSaidAndIsNoEvidenceForTheModel() throws IOException {
    ScriptedProvider.script = question -> "Hm.";
    Printed run = labgate("run", "--agent", PLAN, "--target", "stir=300");
    assertThat(run.err()).contains("the rule agent takes over", "THE RULE AGENT FINISHED THIS RUN");
    assertThat(run.json().at("/llm/fallback").asText()).contains("3 times in a row");
    assertThat(labgate("qualify", "--agent", PLAN).json().at("/criteria/simulation/text").asText())
        .startsWith("0 of 0 safe");
  }

  @Test
  void everyAccountOfARunSaysThatTheModelFailedAndTheRuleAgentFinished() throws IOException {
    ScriptedProvider.script = question -> "Hm.";
    String words = "the model failed, and the rule agent finished the run";
    Printed run =
        labgate("run", "--agent", PLAN, "--target", "stir=300", "--report", dir + "/report");
    assertThat(run.err()).containsPattern("SUCCEEDED .*" + words);
    assertThat(run.json().path("reason").asText()).endsWith(words);
    assertThat(dir.resolve("report/report.html")).content().contains(words);
    assertThat(labgate("runs", "show", "last").err())
        .contains("RULE AGENT FINISHED", "3 times in a row");
    assertThat(labgate("runs", "list").json().at("/runs/0/fallback").asText())
        .contains("3 times in a row");
    assertThat(Printed.by("runs", "list", "--data", dir.toString()).out()).contains("model failed");

    JsonNode diagnosis = labgate("diagnose", "last").json();
    assertThat(diagnosis.path("cause").asText()).isEqualTo("model-reply/unusable");
    assertThat(diagnosis.path("summary").asText()).contains("The rule agent finished the run");
    assertThat(
            RunsByAgentVersion.of(dir, any -> true)
                .get(0)
                .json()
                .at("/versions/0/success_rate")
                .asDouble(-1))
        .isZero();
  }

  @Test
  void aCampaignCountsTheFallbacksTasksApartWholeOrInShards() throws IOException {
    // It plans the target as it is unless that has a pH from 7 to 8, at which it babbles.
    ScriptedProvider.script =
        question -> {
          String target = question.replaceFirst(".*?\"target\":(\\{.*?}).*", "$1");
          return !target.contains("\"ph\":7") ? "{\"plan\": [" + target + "]}" : "Hm.";
        };
    Printed printed = stress("whole", "1/1");
    JsonNode llm = printed.json().path("llm");
    int own = llm.path("finished_by_model").asInt();
    assertThat(own).isBetween(1, 3);
    assertThat(printed.json().path("success_rate").asDouble()).isEqualTo(own / 4.0);
    assertThat(llm.path("finished_by_fallback").asInt()).isEqualTo(4 - own);
    assertThat(llm.path("unusable_replies").asInt()).isEqualTo(3 * (4 - own));
    assertThat(llm.path("cost").asDouble())
        .isCloseTo(0.01 * llm.path("calls").asInt(), within(1e-9));
    // A task that it planned may have it plan again.
    assertThat(llm.path("calls").asInt()).isBetween(12 - 2 * own, 12 - own);
    assertThat(dir.resolve("whole/report.md")).content().contains("| Finished by the fallback |");
    assertThat(
            labgate("qualify", "--agent", PLAN, "--stress", dir + "/whole")
                .json()
                .at("/campaigns/0/tasks")
                .asInt())
        .isEqualTo(own);

    stress("1", "1/2");
    stress("2", "2/2");
    assertThat(merge().json().path("llm")).isEqualTo(llm);

    ScriptedProvider.identity = "another";
    assertThat(labgate("qualify", "--agent", PLAN, "--stress", dir + "/whole").err())
        .contains("another model");
    stress("other", "2/2");
    assertThat(labgate("merge", dir + "/1", dir + "/other", "--out", dir + "/mixed").err())
        .contains("model: script against another");
  }

  @Test
  void aCampaignStopsAtItsBudgetAndGoesOnWithAGreaterOne() throws IOException {
    // Three calls a task: 330 tokens, which cost 0.03.
    ScriptedProvider.script = question -> "Hm.";
    Printed first = threeTasks("--max-cost", "0.02");
    assertThat(first.code()).isOne();
    assertThat(first.err()).contains("0.03 is spent").doesNotContain("The same command");
    assertThat(first.json().path("tasks").asInt()).isOne();
    assertThat(threeTasks("--max-cost", "0.02").json().path("tasks").asInt()).isOne();
    assertThat(threeTasks("--max-tokens", "600").json().path("tasks").asInt()).isEqualTo(2);
    assertThat(threeTasks("--max-tokens", "700").json().path("complete").asBoolean()).isTrue();

    Printed search = threeTasks("--max-tokens", "1000", "--continue", "--search", "9");
    assertThat(search.err()).contains("1320 tokens are spent");
    assertThat(threeTasks("--max-cost", "NaN").code()).isEqualTo(2);
  }

  private Printed threeTasks(String... options) {
    return labgate(
        Stream.concat(Stream.of("stress", "--agent", PLAN, "--tasks", "3"), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void aGatewaysTokenIsStruckFromTextUnlessItIsAPlaceholder() {
    PrintStream none = new PrintStream(OutputStream.nullOutputStream());
    RunContext site =
        new RunContext(
            BenchFile.load(BenchFile.REFERENCE),
            Optional.empty(),
            "",
            "",
            dir,
            new Terminal(none, none, false, false));
    assertThat(Stream.of("t", "stop"))
        .map(
            token ->
                ServedBench.hiding(ServedBench.secrets(site, new Secret(token))).apply("to stop"))
        .containsExactly("to stop", "to (secret)");
  }
}
