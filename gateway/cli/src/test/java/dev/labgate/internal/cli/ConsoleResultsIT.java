package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** What runs found: one run's results, the search among many, and the table across them. */
class ConsoleResultsIT extends ConsoleCase {
  @Test
  void aTitrationShowsItsEndPointFirstAndTakesAResultFromElsewhere() throws Exception {
    JsonNode ended =
        gateway.command(
            0, "run", "--recipe", "titration", "--sample", ConsoleGateway.MARKUP, "--tag", "lot=7");
    String run = ended.path("run_id").asText();
    JsonNode found = ended.at("/recipe/titrations/0");
    open("history/" + run);
    Locator results = tab.region("Results");
    assertThat(results)
        .containsText(
            String.format(Locale.ROOT, "End point%.2f mL", found.path("end_point_ml").asDouble()));
    assertThat(results).isInViewport();
    assertThat(results.locator("circle")).hasCount(found.path("points").size());
    assertThat(tab.page().locator(".heading"))
        .containsText("titrationSucceededSample " + ConsoleGateway.MARKUP + "lot=7last_ph 11");

    tab.button("Record a result…").tap();
    tab.field("Name").fill("activity");
    tab.field("Value").fill("1,25");
    tab.button("Record").tap();
    assertThat(results).containsText("activity1.25recorded by");
    assertThat(gateway.get("runs/" + run).at("/results/activity").doubleValue()).isEqualTo(1.25);
    tab.inspect("results");
  }

  @Test
  void oneRunIsFoundAmongManyAndBackReturnsToIt() throws Exception {
    List<String> runs = new ArrayList<>();
    for (int i = 0; i < 57; i++) {
      String order =
          """
          {"agent": "idle", "target": "stir=%d", "max_time": "5s", "sample": "S%d-", "tags": {"plate": "%d", "set": "many"}}"""
              .formatted(200 + 10 * i, i, i % 3);
      runs.add(gateway.post("rehearsals", order).required("run_id").asText());
    }
    open("history?tag=set=many");
    Locator rows = tab.region("Runs").locator("tbody tr");
    assertThat(rows).hasCount(50);
    tab.button("Show older").tap();
    assertThat(rows).hasCount(57);
    rows.last().locator("a").tap();
    assertThat(tab.region("Results")).isVisible();
    tab.page().goBack();
    assertThat(rows).hasCount(57);
    assertThat(rows.last()).isInViewport();

    tab.field("Search").fill("s41-");
    assertThat(rows).hasCount(1);
    tab.button("Pick " + runs.get(41) + " to compare").tap();
    tab.field("Search").fill("s3-");
    // A tap so soon in the same place would be taken for half of a double tap.
    tab.button("Pick " + runs.get(3) + " to compare").press("Enter");
    tab.inspect("search");
    tab.link("Compare").tap();
    assertThat(tab.region("First run")).containsText("Sample S41-");
    assertThat(tab.region("Second run")).containsText("Sample S3-");
    tab.page().goBack();
    assertThat(tab.field("Search")).hasValue("s3-");
    tab.field("Outcome").selectOption("tripped");
    assertThat(tab.region("Runs")).containsText("No run matches");

    for (int i = 0; i < 30; i += 3) {
      gateway.post(
          "runs/" + runs.get(i) + "/results", "{\"results\": {\"yield\": " + i * (40 - i) + "}}");
    }
    tab.field("Outcome").selectOption("");
    tab.field("Search").fill("");
    tab.field("Tag").fill("plate=0");
    tab.link("Table").tap();
    assertThat(tab.region("Table").locator("tbody tr")).hasCount(19);
    tab.page().locator(".columns select").first().selectOption("yield");
    assertThat(tab.field("Against")).hasValue("target_stir_rpm");
    Locator dots = tab.region("Plot").locator("circle");
    assertThat(dots).hasCount(10);
    tab.inspect("table");
    Path csv = tab.page().waitForDownload(() -> tab.button("Download CSV").tap()).path();
    assertThat(Files.readAllLines(csv)).hasSize(20).first().asString().contains("yield");
    dots.last().tap();
    assertThat(tab.page().locator(".heading")).containsText("Sample S0-");
    tab.page().goBack();
    assertThat(dots).hasCount(10);
  }

  @Test
  void aRecipesPlotsHaveEveryQuantityWithItsTargetsBandsAndHolds() throws Exception {
    String run =
        gateway
            .command(
                1,
                "run",
                "--recipe",
                "fed-batch",
                "--plant",
                "fed-batch",
                "--max-time",
                "50m",
                "--fault",
                "timeout:stirrer@10m=90")
            .path("run_id")
            .asText();
    JsonNode series = gateway.get("runs/" + run + "/series");
    JsonNode last = series.path("points").get(series.path("points").size() - 2);
    assertThat(last.path("target_do_percent").asDouble()).isEqualTo(30);
    assertThat(last.path("target_air_sccm").asDouble()).isEqualTo(500);
    assertThat(last.path("target_stir_rpm").asDouble()).isEqualTo(300);
    assertThat(last.path("band_ph").asDouble()).isPositive();
    JsonNode hold =
        series
            .path("marks")
            .valueStream()
            .filter(mark -> mark.has("until_s"))
            .findFirst()
            .orElseThrow();
    assertThat(hold.path("until_s").asDouble()).isGreaterThan(hold.path("time_s").asDouble());

    open("history/" + run);
    assertThat(tab.page().locator(".course.do_percent canvas")).isVisible();
    tab.field("Step").fill(String.valueOf(hold.path("step").asInt() + 1));
    assertThat(tab.region("Step")).containsText("On hold");
    assertThat(tab.region("Log")).containsText("the hold ended");
    tab.region("Course").scrollIntoViewIfNeeded();
    tab.inspect("fed-batch");
  }
}
