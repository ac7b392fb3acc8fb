package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  @TempDir static Path data;
  private static Served served;
  private static List<String> ids;
  private static String run;

  @BeforeAll
  static void serve() throws IOException {
    served = new Served(data);
    assertThat(served.get("/runs").text()).isEqualTo("{\"items\":[],\"next\":null}");
    ids = List.of(Recorded.run(data), Recorded.run(data), Recorded.run(data));
    run = "/runs/" + ids.get(0);
  }

  @AfterAll
  static void close() throws IOException {
    served.close();
  }

  private static List<JsonNode> paged(String path) throws IOException {
    List<JsonNode> items = new ArrayList<>();
    JsonNode page = served.get(path).json();
    while (true) {
      page.required("items").forEach(items::add);
      if (page.required("next").isNull()) {
        return items;
      }
      page = served.get(path + "&from=" + page.get("next").asText()).json();
    }
  }

  private static List<String> texts(JsonNode step, String phase) {
    return step.path("timeline")
        .valueStream()
        .filter(one -> one.path("phase").asText().equals(phase))
        .map(one -> one.path("text").asText())
        .toList();
  }

  @Test
  void smallPagesAddUpToOneLargeOne() throws IOException {
    assertThat(paged("/runs?limit=2"))
        .extracting(one -> one.path("run_id").asText())
        .containsExactly(ids.get(2), ids.get(1), ids.get(0));
    assertThat(paged(run + "/steps?limit=1"))
        .hasSize(12)
        .isEqualTo(paged(run + "/steps?limit=200"));
    assertThat(paged(run + "/events?limit=150"))
        .hasSize(served.get(run).json().path("events").asInt())
        .isEqualTo(paged(run + "/events?limit=1000"));
    assertThat(paged(run + "/events?limit=5&kinds=decision,dose")).hasSize(13);
  }

  @Test
  void aLatePageOfStepsAndTheFirstPlotReadNothingEarly(@TempDir Path other) throws Exception {
    Recorded.run(other, 3000);
    try (Served own = new Served(other);
        Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + other.resolve("journal.db"));
        Statement statement = database.createStatement()) {
      JsonNode whole = own.get("/runs/last/steps?from=400&limit=200").json().path("items");
      assertThat(
              statement.executeUpdate(
                  "UPDATE events SET checks = zeroblob(length(checks)) WHERE kind = '' AND seq + count < 5000"))
          .isPositive();

      for (int step : List.of(400, 401, 449, 450, 533, 599)) {
        JsonNode first = own.get("/runs/last/steps?limit=1&from=" + step).json().at("/items/0");
        assertThat(first).isEqualTo(whole.required(step - 400));
        assertThat(first.path("step").asInt()).isEqualTo(step);
      }
      JsonNode series = own.get("/runs/last/series").json();
      assertThat(series.path("points")).hasSize(600);
      assertThat(series.path("marks").findValuesAsText("kind")).containsExactly("veto", "dose");
      assertThat(own.get("/runs/last/steps?from=3").text()).contains("damaged");
    }
  }

  @Test
  void aStepThatAResumedRunTookAgainIsFoundWhereItWasFirstTaken(@TempDir Path other)
      throws IOException {
    try (Journal journal = Journal.open(other);
        RunWriter writer =
            journal.begin(Journal.newId(), Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
      for (int from : List.of(0, 5)) {
        writer.append(EventKinds.ATTEMPT, Json.object());
        for (int step = from; step < 10 + from; step++) {
          writer.append(EventKinds.DECISION, Json.object().put("step", step));
          IntStream.range(0, 1500).forEach(i -> writer.append(EventKinds.TICK, Json.object()));
        }
      }
    }
    try (Served own = new Served(other)) {
      assertThat(own.get("/runs/last/steps?from=9").json().path("items").findValuesAsText("step"))
          .containsExactly("9", "9", "10", "11", "12", "13", "14");
    }
  }

  @Test
  void aResultCarriesTheTokensNameAndIsFoundAtOnce() throws IOException {
    String search = "/runs?q=PINK+activity%3D1.5";
    assertThat(paged(search)).isEmpty();
    String post = "POST /api/v1" + run + "/results";
    served.ask(
        post,
        served.token(TokenRole.AGENT),
        "{\"results\": {\"activity\": 1.2, \"colour\": \"pink\"}}");
    served.post(run + "/results", "{\"results\": {\"activity\": 1.5}}");

    assertThat(paged(search))
        .extracting(one -> one.path("run_id").asText())
        .containsExactly(ids.get(0));
    assertThat(served.get(run).json().path("recorded"))
        .extracting(one -> one.path("value").asText() + " " + one.path("by").asText())
        .containsExactly("1.2 the agent", "pink the agent", "1.5 operator");
    assertThat(paged("/table?limit=2"))
        .extracting(row -> row.required("activity").toString())
        .containsExactly("1.5", "null", "null");
    assertThat(served.get("/table?format=csv").text().lines()).hasSize(4);
    for (String bad :
        List.of("{}", "[1]", "{\"a\": [1]}", "{\"a\": 1e999}", "{\"a\": true}", "{\"a b\": 1}")) {
      assertThat(served.post(run + "/results", "{\"results\": " + bad + "}").status())
          .as(bad)
          .isEqualTo(400);
    }
    assertThat(served.get("/runs?outcome=fine").status()).isEqualTo(400);
    assertThat(served.get("/table?tag=x").status()).isEqualTo(400);
  }

  @Test
  void aStepHasWhatWasReadDecidedJudgedAndDone() throws IOException {
    List<JsonNode> steps = paged(run + "/steps?limit=50");
    assertThat(steps.get(0).at("/state/temperature_c").asDouble()).isBetween(24.5, 25.5);
    assertThat(texts(steps.get(2), "read")).anyMatch(text -> text.startsWith("temperature_c 2"));
    assertThat(texts(steps.get(2), "decide")).containsExactly("reason 2");
    assertThat(texts(steps.get(2), "verdict"))
        .singleElement()
        .asString()
        .startsWith("set 90 °C vetoed");
    assertThat(texts(steps.get(2), "act")).isEmpty();
    assertThat(texts(steps.get(4), "verdict")).containsExactly("dose 1 mL permitted");
    assertThat(texts(steps.get(4), "act")).contains("dose 1 mL confirmed");
    assertThat(steps.get(11).at("/dosed_ml/base-pump").asDouble()).isEqualTo(1);
  }

  @Test
  void theSeriesHasTheTargetTheEnvelopeAndMarksAtTheirSteps() throws IOException {
    JsonNode series = served.get(run + "/series").json();
    assertThat(series.path("steps").asInt()).isEqualTo(12);
    assertThat(series.at("/envelope/ph/max").asDouble()).isEqualTo(10);
    assertThat(series.at("/points/3/target_temperature_c").asDouble()).isEqualTo(37);
    assertThat(series.at("/points/3/time_s"))
        .isEqualTo(paged(run + "/steps?limit=50").get(3).get("time_s"));
    assertThat(series.path("marks"))
        .extracting(mark -> mark.path("kind").asText() + " " + mark.path("step"))
        .containsExactly("veto 2", "dose 4");
  }

  @Test
  void aLabelCarriesTheTokensNameAndComesBackWithItsStep() throws IOException {
    String last = "/runs/" + ids.get(2);
    assertThat(served.post(last + "/steps/99/label", "{\"good\": true}").status()).isEqualTo(400);
    served.post(last + "/steps/2/label", "{\"good\": false, \"expected\": [\"wait\"]}");
    JsonNode label = served.get(last + "/steps?from=2").json().at("/items/0/label");
    assertThat(label.path("by").asText()).isEqualTo("operator");
    assertThat(label.required("good").asBoolean()).isFalse();
    assertThat(served.get(last).json().path("labels")).containsExactly(label);
  }

  @Test
  void savingACaseStartsNoProgramThatOnlyTheJournalNames() throws IOException {
    String second = "/runs/" + ids.get(1);
    served.post(second + "/steps/2/label", "{\"good\": false, \"expected\": [\"wait\"]}");
    Wire.Answer answer = served.post(second + "/cases", "{\"step\": 2}");
    assertThat(answer.code()).isEqualTo("conflict");
    assertThat(answer.text()).contains("a journal cannot ask for that");
  }

  @Test
  void exportsAreWholeHoweverManyAreMadeInTurn() throws IOException {
    int events = served.get(run).json().path("events").asInt();
    for (int i = 0; i < 6; i++) {
      assertThat(served.get(run + "/export?format=jsonl").text().lines()).hasSize(events);
    }
    assertThat(served.get(run + "/export").text()).startsWith("time_s,device");
    assertThat(served.get(run + "/export?format=html").headers())
        .containsEntry("Content-Disposition", "attachment; filename=\"" + ids.get(0) + ".html\"");
    assertThat(served.get(run + "/export?format=pdf").status()).isEqualTo(400);
  }

  @Test
  void onlyACampaignsOwnFilesAreServedAndADamagedOneIsListedAsSuch() throws IOException {
    Path folder = Files.createDirectories(data.resolve("campaigns/cut short"));
    Files.writeString(folder.resolve("campaign.json"), "{");
    Files.writeString(folder.resolve("result.json"), "{}");
    Files.createSymbolicLink(folder.resolve("report.html"), data.resolve("journal.db"));
    Files.writeString(data.resolve("result.json"), "{}");
    Files.writeString(data.resolve("campaign.json"), "{}");
    assertThat(paged("/campaigns?limit=1"))
        .singleElement()
        .satisfies(one -> assertThat(one.path("problem").asText()).contains("campaign.json"));
    assertThat(served.get("/campaigns/cut%20short").status()).isEqualTo(200);
    assertThat(served.get("/campaigns/cut%20short/report").status()).isEqualTo(404);
    assertThat(served.get("/campaigns/..").status()).isIn(400, 404);
  }

  @Test
  void aPageOfLongEventsEndsEarly(@TempDir Path other) throws IOException {
    try (Journal journal = Journal.open(other);
        RunWriter writer =
            journal.begin(Journal.newId(), Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
      for (int i = 0; i < 40; i++) {
        writer.append("note", Json.object().put("raw", "x".repeat(1 << 16)));
      }
    }
    try (Served own = new Served(other)) {
      JsonNode page = own.get("/runs/last/events?kinds=note").json();
      assertThat(page.path("items").size()).isEqualTo(32);
      assertThat(
              own.get("/runs/last/events?kinds=note&from=" + page.get("next"))
                  .json()
                  .path("items")
                  .size())
          .isEqualTo(8);
    }
  }
}
