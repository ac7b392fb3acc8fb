package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunLabels;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentsTest {
  private static final String FORMULA = "=HYPERLINK(\"x\"),1";

  @TempDir static Path data;
  private static JsonNode titration;
  private static String first;
  private static String second;

  private static Printed in(Path dir, String... args) {
    return Printed.by(
        Stream.concat(Stream.of(args), Stream.of("--data", dir.toString())).toArray(String[]::new));
  }

  private static Printed labgate(String... args) {
    return in(data, args);
  }

  private static List<String> listed(String... filter) throws IOException {
    return labgate(
            Stream.concat(Stream.of("runs", "list", "--json"), Stream.of(filter))
                .toArray(String[]::new))
        .json()
        .path("runs")
        .valueStream()
        .map(run -> run.path("run_id").asText())
        .toList();
  }

  @BeforeAll
  static void run() throws IOException {
    titration =
        labgate(
                "run",
                "--json",
                "--recipe",
                "titration",
                "--rehearse",
                "--sample",
                "007",
                "--tag",
                "lot=12")
            .json();
    first =
        labgate(
                "run",
                "--json",
                "--recipe",
                "ph-stat",
                "--set",
                "duration=2 min",
                "--set",
                "temperature=25C",
                "--sample",
                FORMULA,
                "--tag",
                "lot=12",
                "--tag",
                "ph=high")
            .json()
            .path("run_id")
            .asText();
    second =
        labgate(
                "run",
                "--json",
                "--recipe",
                "ph-stat",
                "--set",
                "duration=90s",
                "--set",
                "temperature=26 °C",
                "--set",
                "ph=7.1",
                "--tag",
                "lot=13")
            .json()
            .path("run_id")
            .asText();
  }

  @Test
  void theTableHasParametersInOneUnitOwnResultsAndLabelsAsText() throws IOException {
    JsonNode table = labgate("runs", "table", "--json").json();
    JsonNode rows = table.path("items");

    assertThat(titration.path("sample").textValue()).isEqualTo("007");
    assertThat(rows.at("/0/sample").textValue()).isEqualTo("007");
    assertThat(rows.at("/0/lot").textValue()).isEqualTo("12");
    assertThat(rows.at("/0/end_point_ml"))
        .isEqualTo(titration.requiredAt("/recipe/titrations/0/end_point_ml"));
    assertThat(rows.at("/0/end_point_ph"))
        .isEqualTo(titration.requiredAt("/recipe/titrations/0/end_points/0/ph"));
    assertThat(rows.at("/0/final.ph")).isEqualTo(titration.requiredAt("/final/ph"));
    assertThat(rows.at("/0/dosed_ml.base-pump"))
        .isEqualTo(titration.requiredAt("/dosed_ml/base-pump"));
    assertThat(rows)
        .extracting(
            row ->
                row.get("ph")
                    + " "
                    + row.get("temperature")
                    + " "
                    + row.get("duration")
                    + " "
                    + row.get("tags.ph"))
        .containsExactly("null null null null", "7 25 120 \"high\"", "7.1 26 90 null");
    assertThat(table.at("/units/duration").asText()).isEqualTo("s");
    assertThat(labgate("runs", "table", "--format", "csv").out())
        .contains(",\"'=HYPERLINK(\"\"x\"\"),1\",", ",7.1,26,90,");
    assertThat(labgate("runs", "table").out()).contains("temperature (°C)", FORMULA);
  }

  @Test
  void aResumedRunKeepsItsLabelsAndItsResults(@TempDir Path dir) throws IOException {
    in(dir, "run", "--agent", "exec:false", "--sample", "S1", "--tag", "lot=7");
    in(dir, "runs", "note", "last", "--result", "od=0.4");
    JsonNode resumed =
        in(dir, "resume", "last", "--agent", "exec:false", "--operator", "Ada", "--yes", "--json")
            .json();

    assertThat(resumed.path("attempt").asInt()).as("%s", resumed).isEqualTo(2);
    assertThat(resumed.path("sample").asText() + resumed.path("tags"))
        .isEqualTo("S1{\"lot\":\"7\"}");
    assertThat(in(dir, "runs", "table", "--json").json().at("/items/0/od").asDouble())
        .isEqualTo(0.4);
  }

  @Test
  void filtersNarrowTheList() throws IOException {
    String titrated = titration.path("run_id").asText();

    assertThat(listed("--tag", "lot=12")).containsExactly(titrated, first);
    assertThat(listed("--tag", "lot=12", "--last", "1")).containsExactly(first);
    assertThat(listed("--tag", "lot=12", "--tag", "ph=high")).containsExactly(first);
    assertThat(listed("--sample", "007")).containsExactly(titrated);
    assertThat(listed("--sample", "7")).isEmpty();
    assertThat(listed("--recipe", "ph-stat")).containsExactly(first, second);
    assertThat(listed("--search", "PH=7.1 lot")).containsExactly(second);
    assertThat(listed("--outcome", "tripped")).isEmpty();
    assertThat(listed("--stage", "supervised")).isEmpty();
  }

  @Test
  void aCorrectionKeepsTheEarlierValueAndTheRunStillVerifies() throws IOException {
    labgate(
        "runs", "note", second, "--result", "k=1.2e-7", "--result", "well=A1", "--operator", "Ada");
    assertThat(
            labgate(
                    "runs",
                    "note",
                    second,
                    "--result",
                    "k=-2,5e-7",
                    "--result",
                    "well=",
                    "--operator",
                    "Bo")
                .out())
        .contains("It was 1.2E-7");

    JsonNode shown = labgate("runs", "show", second, "--json").json();
    assertThat(shown.at("/results/k").doubleValue()).isEqualTo(-2.5e-7);
    assertThat(shown.path("results").has("well")).isFalse();
    assertThat(shown.path("recorded").findValuesAsText("by"))
        .containsExactly("Ada", "Ada", "Bo", "Bo");
    assertThat(labgate("runs", "table", "--format", "csv").out()).contains(",-2.5E-7,");
    assertThat(labgate("runs", "verify").code()).isZero();
    assertThat(labgate("replay", second).code()).isZero();
    assertThat(
            labgate("runs", "note", second, "--result", "ok=1", "--result", "end_point_ml=3").err())
        .contains("measures itself");
    assertThat(labgate("runs", "show", second, "--json").json()).isEqualTo(shown);
  }

  @Test
  void verifyFindsAResultThatWasChangedOrLost(@TempDir Path dir) throws Exception {
    in(dir, "run", "--max-time", "10s");
    in(dir, "runs", "note", "last", "--result", "a=1", "--result", "b=2");
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + dir.resolve(Journal.FILE));
        Statement statement = database.createStatement()) {
      statement.execute("DELETE FROM results WHERE seq = 2");
      assertThat(in(dir, "runs", "verify").out()).contains("lost 1 of the results");
      statement.execute(
          "UPDATE results SET data = CAST(replace(CAST(data AS TEXT), '\"value\":1', '\"value\":9') AS BLOB)");
    }

    assertThat(in(dir, "runs", "verify", "last").out()).contains("recorded result 1 is damaged");
    assertThat(in(dir, "runs", "list").out()).contains("damaged");
  }

  @Test
  void whatIsPastALimitIsRefusedBeforeAnythingIsWritten(@TempDir Path dir) {
    for (List<String> bad :
        List.of(
            List.of("--sample", "x".repeat(201)),
            List.of("--sample", "two\nlines"),
            List.of("--tag", "lot"),
            List.of("--tag", "=cmd=1"),
            List.of("--tag", "a b=1"))) {
      assertThat(in(dir, "run", bad.get(0), bad.get(1)).code()).as("%s", bad).isEqualTo(2);
    }
    assertThat(dir).isEmptyDirectory();
    Map<String, String> tags =
        IntStream.range(0, 33).boxed().collect(Collectors.toMap(i -> "t" + i, i -> ""));
    assertThatThrownBy(() -> new RunLabels(null, tags)).hasMessageContaining("at most 32 tags");
    Stream<String> results = IntStream.range(0, 101).mapToObj(i -> "--result=r" + i + "=1");
    assertThat(
            labgate(Stream.concat(Stream.of("runs", "note", first), results).toArray(String[]::new))
                .err())
        .contains("at most 100 results");
  }
}
