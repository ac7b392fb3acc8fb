package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.labgate.internal.cli.ConsoleGateway.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.SelectOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** An operator at the Live view. What the page says is checked against the gateway's own state. */
class ConsoleLiveIT extends ConsoleCase {
  @Test
  void aRunIsStartedApprovedRejectedAndTrippedByAFault() throws Exception {
    signIn();
    assertThat(tab.page().locator("#top")).containsText("SIMULATION ×10");
    assertThat(tab.page().url()).doesNotContain(ConsoleGateway.TOKEN);
    tab.button("Start a run…").tap();

    tab.button("Start").tap();
    assertThat(tab.sheet()).containsText("Give at least one target");
    assertThat(tab.field("Temperature")).hasAccessibleDescription("°C");
    enter("Temperature", "59,9");
    assertThat(tab.sheet()).containsText("The target of 59.9 °C cannot be reached");
    enter("Temperature", "70");
    assertThat(tab.sheet().locator(".result"))
        .hasText("The target 70 is outside the envelope, above the max of 60.");
    assertThat(gateway.state().path("run").isNull()).isTrue();
    forgiveFailedRequests();
    tab.field("Temperature").fill("");
    tab.field("pH").fill("seven");
    tab.button("Start").tap();
    assertThat(tab.sheet()).containsText("pH: expected a number, not “seven”");
    tab.inspect("start");
    tab.field("pH").fill("7,4");
    tab.field("Time limit").fill("600");
    tab.button("Start").tap();

    Locator request = tab.region("Approve?");
    assertThat(request).containsText("3.125 mL");
    assertThat(request).containsText("base-pump");
    assertThat(request).containsText(MARKUP);
    assertThat(tab.region("Run").locator("blockquote")).hasText(MARKUP);
    assertThat(gateway.state().path("target")).hasToString("{\"ph\":7.4}");
    assertThat(gateway.state().at("/run/max_time_s").asDouble()).isEqualTo(36_000);
    assertThat(dosedMl("base-pump")).isZero();
    tab.inspect("approval");
    tab.button("Approve").tap();
    assertThat(request).containsText("acid-pump");
    assertThat(dosedMl("base-pump")).isEqualTo(3.125);
    assertThat(tab.region("Budgets")).containsText("3.1/150");
    tab.button("Reject").tap();
    assertThat(tab.region("Events")).containsText("rejected");
    assertThat(request).isHidden();

    tab.button("Speed ×60").tap();
    tab.button("Inject a fault…").tap();
    tab.field("Device").selectOption("thermostat");
    tab.field("Fault").selectOption("stuck-on");
    tab.button("Inject").tap();
    assertThat(tab.region("TRIPPED")).containsText(Pattern.compile("thermostat|bath"));
    assertThat(tab.region("TRIPPED")).containsText(gateway.state().at("/trips/0/reason").asText());
    assertThat(tab.page()).hasTitle(Pattern.compile("^TRIPPED"));
    assertThat(tab.button("Start a run…")).isDisabled();
    assertThat(dosedMl("acid-pump")).isZero();
    tab.inspect("trip");
    tab.button("Acknowledge").tap();
    assertThat(tab.button("Acknowledge")).isDisabled();
    assertThat(gateway.state().path("alarms").findValuesAsText("state"))
        .doesNotContain("unacknowledged");
    tab.link("Details").tap();
    assertThat(tab.region("Step 0").locator("blockquote")).hasText(MARKUP);
    assertThat(tab.region("TRIPPED")).isVisible();
  }

  @Test
  void aRecipesQuestionIgnoresATapThatCameWithItAndTakesTheNext() throws Exception {
    signIn();
    tab.button("Start a run…").tap();
    tab.field("Task").selectOption(new SelectOption().setIndex(1));
    tab.field("sample").fill("flask 7");
    tab.inspect("recipe");
    tab.page()
        .evaluate(
            """
            new MutationObserver((_, watch) => {
              const no = document.querySelector('.banner.ask button');
              if (no) { watch.disconnect(); no.click(); }
            }).observe(document.getElementById('banners'), { childList: true }) ?? null
            """);
    tab.button("Start").tap();
    assertThat(tab.region("Is flask 7 in?")).isVisible();
    tab.button("Yes").tap();
    assertThat(tab.region("Run")).containsText("Succeeded");
    assertThat(tab.page().locator("#view section").first()).hasAccessibleName("Results");
    assertThat(tab.region("Results")).containsText("At the end");
  }

  @Test
  void theKeyboardAloneRunsStopsAndResetsAndUpdatesLeaveItsFocus() throws Exception {
    signIn();
    assertThat(tab.button("Start a run…")).isEnabled();
    tab.page().keyboard().press("Tab");
    assertThat(tab.button("STOP")).isFocused();
    assertThat(tab.button("STOP")).hasCSS("outline-style", "solid");
    press("Start a run…");
    assertThat(tab.field("Task")).isFocused();
    tab.page().keyboard().press("Escape");
    assertThat(tab.button("Start a run…")).isFocused();
    press("Start a run…");
    tab.tabTo(tab.field("Temperature"));
    tab.page().keyboard().type("50");
    tab.tabTo(tab.field("Agent"));
    tab.page().keyboard().type("model");
    press("Start");

    assertThat(tab.button("Pause")).isFocused();
    assertThat(tab.region("Run"))
        .containsText(Pattern.compile("modelDosed.*Decisions([3-9]|\\d\\d+),"));
    assertThat(tab.button("Pause")).isFocused();
    tab.inspect("live");
    press("Pause");
    assertThat(tab.button("Continue")).isFocused();
    assertThat(status()).isEqualTo("paused");
    press("Continue");
    assertThat(tab.button("Pause")).isFocused();
    press("Cancel run…");
    press("Cancel the run");
    assertThat(tab.region("Run")).containsText("Cancelled");
    press("Resume…");
    press("Resume the run");
    assertThat(tab.button("Pause")).isEnabled();

    tab.page().keyboard().press("F9");
    assertThat(tab.region("TRIPPED")).isVisible();
    assertThat(tab.region("Run")).containsText(Pattern.compile("Last run.*Tripped"));
    press("Reset");
    assertThat(tab.region("TRIPPED")).isHidden();
    assertThat(gateway.state().path("trips")).isEmpty();
  }

  @Test
  void manualCommandsMeetTheInterlockAndStopWorksOverAnOpenForm() throws Exception {
    signIn();
    tab.button("Manual commands…").tap();
    enter("stirrer", "400");
    assertThat(tab.number("stir_rpm")).hasText(Pattern.compile("^(39|40)\\d$"));
    enter("thermostat", "90");
    assertThat(tab.sheet()).containsText("Vetoed: Set the thermostat to 90 °C");
    assertThat(tab.sheet()).containsText("This would pass");

    // The first answer is lost after the gateway has dosed.
    List<String> keys = new ArrayList<>();
    profile.route(
        "**/api/v1/commands*",
        route -> {
          keys.add(route.request().headerValue("Idempotency-Key"));
          if (keys.size() == 1) {
            route.fetch();
            route.abort();
          } else {
            route.resume();
          }
        });
    enter("base-pump", "1");
    assertThat(tab.sheet()).containsText("Confirmed: Dose 1 mL");
    assertThat(keys).hasSize(2).containsOnly(keys.get(0));
    assertThat(dosedMl("base-pump")).isEqualTo(1);
    forgiveFailedRequests();
    tab.inspect("manual");

    // A glove that comes down and never lifts.
    tab.button("STOP").hover();
    tab.page().mouse().down();
    assertThat(tab.region("TRIPPED")).isVisible();
    assertThat(status()).isEqualTo("tripped");
  }

  @Test
  void aDoubleTapIsOneActionAndShowsItsResult() throws Exception {
    gateway.post("runs", "{\"target\": \"temperature=50,stir=300\", \"agent\": \"model\"}");
    signIn();
    List<String> posted = new ArrayList<>();
    tab.page()
        .onRequest(
            request -> {
              if (request.method().equals("POST")) {
                posted.add(
                    request.url().replaceFirst(".*/v1/|\\?.*", "").replaceFirst("\\?.*", ""));
              }
            });
    assertThat(tab.number("stir_rpm")).hasText(Pattern.compile("^(29|30)\\d$"));

    tab.doubleTap(tab.button("Pause"));
    assertThat(tab.button("Continue")).isEnabled();
    assertThat(status()).isEqualTo("paused");

    tab.button("Manual commands…").tap();
    tab.field("base-pump").fill("0.5");
    tab.doubleTap(tab.button("Dose").last());
    assertThat(tab.sheet()).containsText("Confirmed: Dose 0.5 mL");
    assertThat(dosedMl("base-pump")).isEqualTo(0.5);
    tab.page().keyboard().press("Escape");

    // The form's own button opens where the first tap was.
    tab.doubleTap(tab.button("Cancel run…"));
    assertThat(tab.button("Cancel the run")).isEnabled();
    assertThat(status()).isEqualTo("paused");
    assertThat(posted).containsExactly("run/pause", "commands");
  }

  @Test
  void aBottleLeavesTheHeatingOnAndAFreshVesselLeavesTheBottles() throws Exception {
    signIn();
    tab.button("Manual commands…").tap();
    enter("stirrer", "300");
    assertThat(tab.number("stir_rpm")).hasText(Pattern.compile("^(29|30)\\d$"));
    enter("thermostat", "30");
    assertThat(tab.region("Bench")).containsText("set 30.0 °C");

    tab.button("Fresh bottle…").tap();
    enter("Volume in it (optional)", "9999");
    assertThat(tab.sheet().locator(".result")).containsText("The volume must be from 0 to");
    forgiveFailedRequests();
    enter("Volume in it (optional)", "80");
    assertThat(tab.region("Budgets")).containsText("80.0/");
    double recordedS = gateway.state().path("time_s").asDouble();
    gateway.await("polls", () -> gateway.state().path("time_s").asDouble() > recordedS + 5);
    assertThat(gateway.get("recent?after_s=" + recordedS).findValues("setpoint_c"))
        .isNotEmpty()
        .allMatch(setpoint -> setpoint.asDouble() == 30);

    tab.button("Fresh vessel…").tap();
    tab.button("Record").tap();
    assertThat(tab.region("Events")).containsText("recorded a fresh vessel");
    assertThat(tab.region("Budgets")).containsText("80.0/");
    tab.button("Start afresh…").tap();
    tab.button("Start afresh").tap();
    assertThat(tab.region("Budgets")).not().containsText("80.0/");
  }

  @Test
  void stopGetsThroughWithAsManyTabsOpenAsTheBrowserHasConnections() throws Exception {
    for (int i = 0; i < 5; i++) {
      ConsoleTab other = new ConsoleTab(profile, gateway.url());
      other.page().navigate(gateway.url() + "/#token=" + ConsoleGateway.TOKEN);
      assertThat(other.page().locator("#session")).containsText("Live");
      other.link("Campaigns").dispatchEvent("click");
    }
    signIn();
    assertThat(tab.page().locator("#session")).containsText("Live");
    tab.page().keyboard().press("F9");
    assertThat(tab.region("TRIPPED")).isVisible();
    assertThat(tab.region("Events")).containsText("stop");
  }

  @Test
  void requestsThatHangLeaveConnectionsForTheStateAndAStop() throws Exception {
    open("campaigns");
    assertThat(tab.region("Campaigns")).isVisible();
    List<Route> hanging = new ArrayList<>();
    profile.route("**/api/v1/slow", hanging::add);
    tab.page()
        .evaluate(
            "import('./link/http.js').then(({ get }) => { for (let i = 0; i < 8; i++) get('slow'); })");
    tab.page().keyboard().press("F9");
    assertThat(tab.region("TRIPPED")).isVisible();
    assertThat(hanging).hasSize(3);
  }

  @Test
  void aViewerSignsInAndGetsNoControls() throws Exception {
    JsonNode added = gateway.command(0, "tokens", "add", "wall", "--role", "viewer");
    tab.page().navigate(gateway.url() + "/");
    enter("Token", "not-the-token");
    assertThat(tab.region("Sign in").locator(".result")).containsText("token");
    forgiveFailedRequests();
    tab.inspect("sign-in");
    enter("Token", added.path("token").asText());
    assertThat(tab.number("ph")).hasText(Pattern.compile("^\\d\\.\\d\\d$"));
    assertThat(tab.page().locator("#top")).containsText("View only: cannot stop");
    assertThat(tab.page().locator("button:visible"))
        .hasText(new String[] {"wall · viewer", "10 min", "1 h", "12 h"});
    tab.inspect("viewer");
  }

  private void press(String button) {
    assertThat(tab.button(button)).isEnabled();
    tab.tabTo(tab.button(button));
    tab.page().keyboard().press("Enter");
  }

  private void enter(String label, String text) {
    tab.field(label).fill(text);
    tab.field(label).press("Enter");
  }

  private static String status() throws Exception {
    return gateway.state().path("status").asText();
  }

  private static double dosedMl(String pump) throws Exception {
    for (JsonNode budget : gateway.state().path("budgets")) {
      if (budget.path("pump").asText().equals(pump)) {
        return budget.at("/run/used_ml").asDouble();
      }
    }
    throw new AssertionError("no budget for " + pump);
  }
}
