package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.LocatorAssertions;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Looking back: a recorded run, its rerun, and a campaign. */
class ConsoleHistoryIT extends ConsoleCase {
  /** Only a trip is drawn in red. */
  private static final String HAS_RED =
      """
      (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data
          .some((red, i, all) => i % 4 === 0 && red > 180 && all[i + 1] < 60 && all[i + 3] > 200)
      """;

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
    String success =
        gateway
            .post("rehearsals", "{\"agent\": \"model\", \"target\": \"temperature=55\"}")
            .path("run_id")
            .asText();
    open("history/" + success + "/" + run);
    assertThat(tab.region("Diagnosis")).containsText("The run went well");
    assertThat(tab.page().locator(".diagnosis").last()).containsText("At fault");
    tab.field("Step").fill(String.valueOf(last - 3));
    tab.button("Next trouble").tap();
    assertThat(tab.region("Second run · Step " + last)).containsText("trip: ");
    assertThat(tab.page().locator(".plot canvas").first().evaluate(HAS_RED)).isEqualTo(true);
    tab.inspect("compare");

    open("history/" + run);
    correctsAndSaves();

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

  /** At step 0, where the rule agent starts the stirrer. */
  private void correctsAndSaves() throws Exception {
    forgiveFailedRequests();
    Locator toast = tab.page().locator("#toast");
    tab.button("Correct it…").tap();
    tab.field("It should have done").selectOption("Dose from acid-pump (mL)");
    tab.field("Amount").fill("-5");
    tab.button("Save the label").tap();
    assertThat(tab.sheet()).containsText("acid-pump cannot dose -5 mL");
    tab.field("It should have done").selectOption("Stir (rpm)");
    tab.field("Amount").fill("0");
    tab.field("Note (optional)").fill("it foams");
    tab.button("Save the label").tap();
    assertThat(tab.region("Step")).containsText("expected: Stir at 0 rpm");
    tab.button("Save as a case").tap();
    assertThat(toast).containsText("Step 0 is saved as the case agent-");
    tab.button("Save run as a case").tap();
    assertThat(toast)
        .containsText(
            "The run is saved as the case actuator-",
            new LocatorAssertions.ContainsTextOptions().setTimeout(60_000));

    tab.button("Good").tap();
    assertThat(tab.region("Step")).containsText("The correction is set aside");
    tab.button("Save as a case").tap();
    assertThat(toast).containsText(Pattern.compile("saved as the case good-.*in place of agent-"));
    tab.button("Correct it…").tap();
    assertThat(tab.field("It should have done")).hasValue("Stir (rpm)");
    assertThat(tab.field("Amount")).hasValue("0");
    assertThat(tab.field("Note (optional)")).hasValue("it foams");
    tab.inspect("correction");
    tab.button("Close").tap();
  }

  private void showsStep(String run, int number) throws Exception {
    JsonNode step = gateway.get("runs/" + run + "/steps?limit=1&from=" + number).at("/items/0");
    Locator shown = tab.region("Step " + number + " of");
    assertThat(shown.locator("blockquote")).containsText(step.path("reason").asText());
    assertThat(Double.parseDouble(shown.locator(".tiles b").first().textContent()))
        .isCloseTo(step.at("/state/temperature_c").asDouble(), within(0.051));
  }
}
