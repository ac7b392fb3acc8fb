package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.SelectOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recipe on a bench with more than the usual quantities, under a gateway that gets killed. */
class ConsoleRecipeIT extends ConsoleCase {
  private static final String RECIPE =
      """
      format: 1
      name: grow
      parameters: {warm: 37 °C}
      steps:
        - set: {stir: 300 rpm, air_sccm: 500, temperature: $warm, do_percent: 30}
        - add: {name: inoculum, amount: 20 mL}
        - dose: {reagent: feed, amount: 0.5 mL}
        - wait: 5 h
        - wait: 9 h
      """;

  @TempDir static Path dir;
  private static ConsoleGateway fermenter;

  @BeforeAll
  static void serve() throws Exception {
    Files.writeString(dir.resolve("grow.yaml"), RECIPE);
    fermenter =
        new ConsoleGateway(
            dir,
            "--bench",
            "fed-batch",
            "--plant",
            "fed-batch",
            "--recipe",
            "grow.yaml",
            "--speed",
            "60");
  }

  @AfterAll
  static void end() throws Exception {
    fermenter.kill();
  }

  @Test
  void itsStepsTargetsAndHoldsAreShownAndItGoesOnAfterAKill() throws Exception {
    signIn(fermenter);
    assertThat(tab.region("Protection")).containsText("swapped-bottle · not accepted");
    assertThat(tab.region("Protection")).containsText("Fix: change no bottle during a run");
    tab.button("Manual commands…").tap();
    tab.field("air").fill("200");
    tab.field("air").press("Enter");
    assertThat(tab.number("air_sccm")).hasText("200.0");
    tab.page().keyboard().press("Escape");

    tab.button("Start a run…").tap();
    tab.field("Task").selectOption(new SelectOption().setIndex(1));
    assertThat(tab.field("warm")).hasAccessibleDescription("°C");
    tab.field("warm").fill("30,5");
    tab.field("Sample (optional)").fill("F-12");
    tab.field("Tags (optional)").fill("strain=BL21, note=a, b");
    tab.button("Start").tap();

    assertThat(atWork()).containsText("4 wait for 5 h");
    assertThat(tab.region("Run")).containsText("Sample F-12");
    assertThat(fermenter.state().at("/run/tags/note").asText()).isEqualTo("a, b");
    assertThat(tab.page().locator(".trend:visible .aim"))
        .hasText(
            new String[] {
              "Target 30.5 ± 0.5", "No target", "At least 300", "Target 30.0 ± 5", "At least 500.0"
            });
    assertThat(fermenter.get("recent").findValuesAsText("band_do_percent")).contains("5.0");

    tab.button("Extend…").tap();
    tab.field("By").fill("45");
    tab.button("Extend the step").tap();
    assertThat(tab.region("Recipe")).containsText(Pattern.compile("waits for 5 h \\d+ min"));
    tab.button("Skip…").tap();
    tab.button("Skip the step").tap();
    assertThat(atWork()).containsText("5 wait for 9 h");

    fermenter.post("simulation/speed", "{\"speed\": 20}");
    fermenter.post("simulation/faults", "{\"fault\": \"timeout:stirrer=100\"}");
    assertThat(tab.region("On hold")).containsText(Pattern.compile("Waits for .*a trip in"));
    tab.inspect("hold");

    JsonNode before = fermenter.state();
    forgiveFailedRequests();
    fermenter.killAndStart();
    signIn(fermenter);
    assertThat(tab.region("Run")).containsText(Pattern.compile("Interrupted.*grow.*feed 0.50 mL"));
    tab.inspect("interrupted");
    tab.button("Resume…").tap();
    tab.button("Resume the run").tap();

    assertThat(atWork()).containsText("5 wait for 9 h");
    JsonNode after = fermenter.state();
    for (String same : new String[] {"/run/id", "/vessel", "/budgets/1/bottle", "/target"}) {
      assertThat(after.at(same)).as(same).isEqualTo(before.at(same));
    }
    assertThat(after.path("temperature_c").asDouble()).isGreaterThan(26);
  }

  private Locator atWork() {
    return tab.region("Recipe").locator("[aria-current]");
  }
}
