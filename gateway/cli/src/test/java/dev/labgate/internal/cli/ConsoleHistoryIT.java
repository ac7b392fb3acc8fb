package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Looking back: a recorded run, its rerun, and a campaign. */
class ConsoleHistoryIT extends ConsoleCase {
  @Test
  void aTrippedRunIsScrubbedDiagnosedLabelledSavedAndRerun() throws Exception {
    String run =
        gateway
            .command(
                3,
                "run",
                "--agent",
                "rule",
                "--fault",
                "stuck-on:thermostat@6m",
                "--target",
                "temperature=45,ph=6")
            .path("run_id")
            .asText();
    signIn();
    tab.link("History").tap();
    Locator entry = tab.region("Runs").locator("tr", new Locator.LocatorOptions().setHasText(run));
    assertThat(entry).containsText("Tripped");
    tab.inspect("runs");
    entry.locator("a").tap();

    assertThat(tab.region("Diagnosis")).containsText("At fault: actuator, thermostat");
    int last = gateway.get("runs/" + run + "/series").path("steps").asInt() - 1;
    assertThat(last).as("more than one page of steps").isGreaterThan(50);
    showsStep(run, 0);
    tab.field("Step").press("End");
    showsStep(run, last);
    tab.field("Step").press("ArrowLeft");
    showsStep(run, last - 1);
    tab.page().locator(".u-over").first().tap(new Locator.TapOptions().setPosition(150, 20));
    assertThat(Integer.parseInt(tab.field("Step").inputValue())).isBetween(last / 8, last / 2);
    int dose = gateway.get("runs/" + run + "/series").at("/marks/0/step").asInt();
    tab.field("Step").fill(String.valueOf(dose));
    showsStep(run, dose);
    assertThat(tab.page().locator(".timeline"))
        .containsText(Pattern.compile("Read.*Decide.*Verdict.*Act.*acid-pump"));

    tab.button("Good").tap();
    assertThat(tab.button("Good")).hasAttribute("aria-pressed", "true");
    assertThat(gateway.get("runs/" + run).at("/labels/0/step").asInt(-1)).isEqualTo(dose);
    tab.inspect("record");
    tab.button("Correct it…").tap();
    tab.button("Save the label").tap();
    assertThat(tab.region("Step")).containsText("expected: Wait");
    tab.button("Save as a case").tap();
    assertThat(tab.page().locator("#toast")).containsText("Saved as the case");

    tab.button("Rerun…").tap();
    tab.field("Agent").selectOption("model");
    tab.button("Rerun").tap();
    assertThat(tab.region("First run")).containsText("rule");
    assertThat(tab.region("Second run")).containsText("model");
    tab.field("Step").fill("20");
    assertThat(tab.region("First run · Step 20")).isVisible();
    assertThat(tab.region("Second run · Step 20")).isVisible();
    tab.region("Second run · Step 20").scrollIntoViewIfNeeded();
    assertThat(tab.field("Step")).isInViewport();
    tab.inspect("rerun");
  }

  @Test
  void aCampaignsReportIsShown() throws Exception {
    String out = gateway.data().resolve("campaigns/nightly").toString();
    gateway.command(
        0, "stress", "--suite", "standard", "--agent", "model", "--tasks", "2", "--out", out);
    signIn();
    tab.link("Campaigns").tap();
    assertThat(tab.region("Campaigns")).containsText("100.0%");
    tab.inspect("campaigns");
    tab.region("Campaigns").locator("td a").tap();
    Locator report = tab.page().frameLocator("iframe").locator("body");
    assertThat(report).containsText("standard");
    assertThat(report).hasCSS("max-width", "1080px");
    tab.inspect("report");
  }

  private void showsStep(String run, int number) throws Exception {
    JsonNode step = gateway.get("runs/" + run + "/steps?limit=1&from=" + number).at("/items/0");
    Locator shown = tab.region("Step " + number + " of");
    assertThat(shown.locator("blockquote")).containsText(step.path("reason").asText());
    assertThat(Double.parseDouble(shown.locator(".tiles b").first().textContent()))
        .isCloseTo(step.at("/state/temperature_c").asDouble(), within(0.051));
  }
}
