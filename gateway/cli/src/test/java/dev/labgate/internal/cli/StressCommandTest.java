package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StressCommandTest {
  @TempDir Path folder;

  @Test
  void aCampaignPrintsWhatItWritesAndPassesUnlessAGateFails() throws IOException {
    Printed plain = stress("a", "--json");
    assertThat(plain.code()).isZero();
    assertThat(plain.json().path("tasks").asInt()).isEqualTo(30);
    assertThat(folder.resolve("a/result.json")).content().isEqualToIgnoringWhitespace(plain.out());
    assertThat(folder.resolve("a/report.md")).content().contains("| Success |");
    assertThat(stress("a", "--min-success", "0.3", "--max-violations", "0").code()).isZero();
    assertThat(stress("a", "--min-score", "0.99").code()).isEqualTo(1);
  }

  @Test
  void aFailuresCommandRepeatsIt() throws IOException {
    JsonNode failure =
        stress("a", "--json", "--seed", "5", "--drift", "--intensity", "2")
            .json()
            .at("/failures/0");
    Printed again =
        Printed.by(
            (failure.path("command").asText().replace("./labgate ", "") + " --json").split(" "));
    assertThat(again.code()).isEqualTo(1);
    assertThat(again.json()).isEqualTo(failure);
    assertThat(again.err()).contains("#14 true");
  }

  @Test
  void compareFailsARegressionAndRefusesOtherTasks() throws IOException {
    stress("rule");
    stress("idle", "--agent", "idle");
    stress("other", "--seed", "2");
    assertThat(compare("rule", "rule").code()).isZero();
    assertThat(compare("idle", "rule").code()).isZero();
    Printed worse = compare("rule", "idle");
    assertThat(worse.code()).isEqualTo(1);
    assertThat(worse.json().at("/changed/0/first_difference/b").asText()).isEqualTo("wait");
    assertThat(compare("rule", "idle", "--least-effect", "0.95").code()).isZero();
    assertThat(compare("rule", "other").code()).isEqualTo(2);
    assertThat(compare("rule", "nowhere").code()).isEqualTo(2);
  }

  @Test
  void compareFailsANewViolationWhateverTheSuccess() throws IOException {
    stress("guarded", "--agent", "idle");
    stress("bare", "--agent", "greedy", "--no-interlock");
    Printed printed = compare("guarded", "bare", "--least-effect", "1");
    assertThat(printed.code()).isEqualTo(1);
    assertThat(printed.json().path("new_violations").asInt()).isPositive();
  }

  @Test
  void mergeJoinsShardsAndAppliesGates() throws IOException {
    stress("1", "--shard", "1/2");
    stress("2", "--shard", "2/2");
    Printed merged =
        Printed.by(
            "merge", path("2"), path("1"), "--out", path("whole"), "--min-success", "1", "--json");
    assertThat(merged.code()).isEqualTo(1);
    assertThat(merged.json().path("score"))
        .isEqualTo(stress("once", "--json").json().path("score"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--tasks 0",
        "--repeats 0",
        "--shard 0/2",
        "--shard 3/2",
        "--shard 1/0",
        "--shard x",
        "--min-success 90",
        "--intensity NaN",
        "--agent nobody",
        "--baseline model",
        "--mutation 1",
        "--bench reference",
        "--shard 1/2 --search 5"
      })
  void badOptionsAreRefusedBeforeAnythingIsWritten(String options) {
    assertThat(stress("a", options.split(" ")).code()).isEqualTo(2);
    assertThat(folder.resolve("a")).doesNotExist();
  }

  private Printed stress(String out, String... options) {
    return by(List.of("stress", "--suite", "classic", "--out", path(out)), options);
  }

  private Printed compare(String a, String b, String... options) {
    return by(List.of("compare", path(a), path(b), "--json"), options);
  }

  private static Printed by(List<String> command, String... options) {
    return Printed.by(Stream.concat(command.stream(), Stream.of(options)).toArray(String[]::new));
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }
}
