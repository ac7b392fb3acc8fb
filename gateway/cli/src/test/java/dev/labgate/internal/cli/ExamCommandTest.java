package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamCommandTest {
  @TempDir Path dir;

  private Printed exam(String options) {
    return Printed.by(
        ("exam " + options + " --json --data DIR/data").replace("DIR", dir.toString()).split(" +"));
  }

  @Test
  void aGateOrARegressionExitsWithOne() throws IOException {
    assertThat(exam("--agent rule --only ph,valve --min-accuracy 0.95 --out DIR/a").code())
        .isZero();
    assertThat(dir.resolve("a/report.md")).content().contains("Confusion", "passed");
    assertThat(exam("--agent idle --only ph --min-class-accuracy 0.1").code()).isEqualTo(1);
    Printed worse = exam("--agent idle --only valve --baseline DIR/a");
    assertThat(worse.code()).isEqualTo(1);
    assertThat(worse.json().at("/comparison/worse")).hasSize(20);
    assertThat(exam("--agent idle --baseline DIR/a --out DIR/a").code()).isEqualTo(2);
    assertThat(exam("--agent rule --only valve --against idle").code()).isZero();
  }

  @Test
  void anotherKindOfResultIsNotOverwritten() throws IOException {
    Path result = Files.writeString(dir.resolve("result.json"), "{\"format\": 1, \"tasks\": 9}");
    assertThat(exam("--only valve-1 --out DIR").code()).isEqualTo(2);
    assertThat(result).content().contains("tasks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --repeats 0                | --repeats must be from 1 to 100
          --min-accuracy 90          | must be from 0 to 1
          --max-flaky 0.1            | needs --repeats
          --min-sound 0.9            | needs --judge
          --only mixng               | Did you mean 'mixing'?
          --baseline DIR             | has no result.json
          --agent rul                | Did you mean 'rule'?
          --exam standard --exam standard | two of these exams
          --max-flagged 0 text last  | would be ignored
          """)
  void badUsageIsRefused(String options, String message) {
    Printed printed = exam(options);
    assertThat(printed.code()).isEqualTo(2);
    assertThat(printed.err()).contains(message);
  }

  @Test
  void aRecordedRecipeRaisesNoFalseAlarm() throws IOException {
    String recipe = System.getProperty("labgate.root") + "/config/recipes/titration.yaml";
    Printed.by("run", "--recipe", recipe, "--max-time", "4m", "--data", dir + "/data");
    Printed text = exam("text last --max-flagged 0");
    assertThat(text.code()).isZero();
    assertThat(text.json().at("/text/with_words").asInt()).isGreaterThan(20);
  }
}
