package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Route;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three simulated benches in one gateway. Whatever is done to one must leave the others alone. */
class ConsoleBenchesIT extends ConsoleCase {
  private static final Pattern NUMBER = Pattern.compile("^\\d+\\.\\d+$");

  @TempDir static Path dir;
  private static ConsoleGateway lab;

  @BeforeAll
  static void serve() throws Exception {
    Path reference = Outside.ROOT.resolve("config/benches/reference.yaml");
    Files.writeString(
        dir.resolve("twin.yaml"),
        Files.readString(reference).replace("name: reference", "name: twin"));
    lab =
        new ConsoleGateway(
            dir, "--bench", "reference", "--bench", "twin.yaml", "--bench", "hotplate");
  }

  @AfterAll
  static void end() throws Exception {
    lab.kill();
  }

  @BeforeEach
  void atTheOverview() throws Exception {
    lab.tidy();
    signIn(lab);
  }

  @Test
  void eachStopStopsWhatItNamesAndNoMore() throws Exception {
    assertThat(tab.page().locator(".tile h2"))
        .hasText(new String[] {"reference", "twin", "hotplate"});
    tab.button("STOP twin").tap();
    assertThat(tab.region("Bench twin")).containsText("TRIPPED");
    assertThat(statuses()).containsExactly("idle", "tripped", "idle");
    assertThat(tab.page()).hasTitle(Pattern.compile("^twin: TRIPPED"));
    tab.inspect("overview");

    tab.link("hotplate").tap();
    assertThat(tab.number("temperature_c")).hasText(NUMBER);
    assertThat(tab.region("twin: TRIPPED")).containsText("emergency stop");
    assertThat(tab.button("Reset")).hasCount(0);
    tab.button("STOP hotplate").tap();
    assertThat(tab.region("hotplate: TRIPPED")).isVisible();
    assertThat(statuses()).containsExactly("idle", "tripped", "tripped");
    tab.inspect("one-of-several");
    tab.button("Reset").tap();
    assertThat(tab.region("hotplate: TRIPPED")).isHidden();
    assertThat(statuses().get(1)).isEqualTo("tripped");

    assertThat(tab.button("STOP ALL")).containsText("F9");
    tab.page().keyboard().press("F9");
    assertThat(tab.region("reference: TRIPPED")).isVisible();
    assertThat(tab.region("hotplate: TRIPPED")).isVisible();
  }

  @Test
  void aFormAResumeAndARerunKeepToTheirOwnBench() throws Exception {
    // The form opens late, when another bench is in view.
    List<Route> late = new ArrayList<>();
    profile.route("**/api/v1/choices*", late::add);
    tab.link("twin").tap();
    tab.button("Start a run…").tap();
    tab.link("hotplate").tap();
    assertThat(tab.button("STOP hotplate")).isVisible();
    late.get(0).resume();
    profile.unrouteAll();
    assertThat(tab.sheet()).hasAccessibleName("twin: Start a run");
    tab.field("Temperature").fill("50");
    tab.field("Time limit").fill("600");
    tab.button("Start").tap();
    lab.await("a decision", () -> lab.get("state?bench=twin").at("/run/steps").asInt() > 0);
    assertThat(statuses()).containsExactly("idle", "running", "idle");

    String run = lab.get("state?bench=twin").at("/run/id").asText();
    lab.post("run/cancel?bench=twin", "");
    lab.await("its end", () -> lab.get("runs/" + run).hasNonNull("result"));
    tab.page().navigate(lab.url() + "/#/history/" + run);
    tab.button("Resume…").tap();
    tab.button("Resume the run").tap();
    assertThat(tab.page()).hasURL(lab.url() + "/#/live/twin");
    assertThat(tab.button("Pause")).isEnabled();
    assertThat(statuses()).containsExactly("idle", "running", "idle");

    String brief =
        lab.post("rehearsals?bench=hotplate", "{\"agent\": \"model\", \"target\": \"stir=300\"}")
            .required("run_id")
            .asText();
    tab.page().navigate(lab.url() + "/#/history/" + brief);
    tab.button("Rerun…").tap();
    tab.button("Rerun").tap();
    assertThat(tab.region("Second run")).containsText("simulation · hotplate");
  }

  @Test
  void anothersQuestionShowsAndItsStallGreysOnlyItself() throws Exception {
    lab.post(
        "queue?bench=twin",
        "{\"recipe_text\": \"{format: 1, name: lid, steps: [{ask: Is the lid on}]}\"}");
    tab.link("reference").tap();
    assertThat(tab.region("twin: WAITING FOR YOU")).containsText("Is the lid on");
    assertThat(tab.button("Yes")).hasCount(0);

    JsonNode stalled = lab.get("benches");
    stalled.withObject("/items/2/health").put("interlock_age_s", 12);
    profile.route(
        "**/api/v1/benches",
        route -> route.fulfill(new Route.FulfillOptions().setBody(stalled.toString())));
    assertThat(tab.region("hotplate: NOT LIVE")).containsText("12 s");
    assertThat(tab.number("temperature_c")).hasText(NUMBER);
    assertThat(tab.button("Start a run…")).isEnabled();
    assertThat(tab.page().locator(".stale")).hasCount(0);
    tab.link("Benches").tap();
    assertThat(tab.page().locator(".stale")).hasAccessibleName("Bench hotplate");
    assertThat(tab.region("Bench hotplate").locator(".values b").allTextContents())
        .containsOnly("?");
    assertThat(tab.region("Bench twin").locator(".values b").first()).hasText(NUMBER);
    tab.inspect("one-stalled");

    tab.link("Open twin").tap();
    tab.button("Yes").tap();
    assertThat(tab.region("Results")).isVisible();
  }

  private static List<String> statuses() throws Exception {
    return lab.get("benches")
        .path("items")
        .valueStream()
        .map(state -> state.path("status").asText())
        .toList();
  }
}
