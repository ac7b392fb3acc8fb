package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.labgate.internal.cli.ConsoleGateway.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Route;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The console when it cannot believe, or should not obey, what it has been told. */
class ConsoleDoubtIT extends ConsoleCase {
  private static final Pattern NUMBER = Pattern.compile("^\\d+\\.\\d+$");

  @Test
  void aSilentGatewayLeavesNoNumberLookingLiveAndAFailedStopSaysSo() throws Exception {
    signIn();
    assertThat(tab.number("temperature_c")).hasText(NUMBER);
    gateway.post("commands", "{\"action\": {\"do\": \"set_stir\", \"rpm\": 300}}");
    assertThat(tab.number("stir_rpm")).hasText(Pattern.compile("^(29|30)\\d$"));
    tab.button("Manual commands…").tap();
    tab.field("base-pump").fill("1");

    // The stop is kept back, since it would void the dose whatever its age.
    profile.route("**/api/v1/stop*", route -> {});

    // Frozen, its connections stay open: only the silence tells.
    gateway.signal("STOP");
    try {
      tab.button("Dose").last().tap();
      assertThat(tab.region("NO CONNECTION")).isVisible();
      assertThat(tab.button("Set").first()).isDisabled();
      nothingLooksLive();
      tab.button("STOP").tap();
      assertThat(tab.region("THE STOP WAS NOT CONFIRMED")).containsText("hardware cut-out");
      tab.inspect("lost");
    } finally {
      gateway.signal("CONT");
    }
    assertThat(tab.number("temperature_c")).hasText(NUMBER);
    assertThat(tab.region("NO CONNECTION")).isHidden();
    assertThat(tab.sheet()).containsText("too late, so nothing was done");
    assertThat(tab.region("THE STOP WAS NOT CONFIRMED")).isVisible();
    gateway.post("stop", "");
    assertThat(tab.region("TRIPPED")).isVisible();
    assertThat(tab.region("THE STOP WAS NOT CONFIRMED")).isHidden();
    assertThat(tab.button("Set").first()).isEnabled();
    assertThat(gateway.state().at("/budgets/1/bottle/used_ml").asDouble()).isZero();
    forgiveFailedRequests();
  }

  @Test
  void aRefusalIsInThePagesWordsAndGoesOnceItIsOutOfDate() throws Exception {
    gateway.post("stop", "");
    String said =
        "/home/ada/my lab/bench.yaml:12: safety: not reset, since /var/lib/labgate/latch.json is"
            + " locked; give --data a directory that you can write to";
    profile.route(
        "**/api/v1/reset*",
        route ->
            route.fulfill(
                new Route.FulfillOptions().setStatus(409).setBody("{\"error\": \"" + said + "\"}")),
        new BrowserContext.RouteOptions().setTimes(1));
    signIn();
    tab.button("Reset").tap();
    assertThat(tab.page().locator("#toast .tag"))
        .hasText("Reset: Not reset, since latch.json is locked.");
    tab.inspect("refusal");
    tab.button("Reset").tap();
    assertThat(tab.region("TRIPPED")).isHidden();
    assertThat(tab.page().locator("#toast > *").count()).isZero();
    forgiveFailedRequests();
  }

  @Test
  void aStalledInterlockAndThenABrokenLinkAreAsLoud() throws Exception {
    serveAltered(state -> state.withObject("/health").put("interlock_age_s", 12));
    signIn();
    assertThat(tab.region("THE INTERLOCK HAS STALLED")).containsText("12 s");
    nothingLooksLive();
    tab.inspect("stalled");
    profile.route("**/api/v1/state*", Route::abort);
    assertThat(tab.region("NO CONNECTION")).isVisible();
    nothingLooksLive();
    forgiveFailedRequests();
  }

  /** A bench file refuses markup in a name, so the state is altered on its way. */
  @Test
  void markupInANameOrADevicesOwnWordsIsText() throws Exception {
    serveAltered(
        state -> {
          state.put("bench", MARKUP).put("stage", "supervised").putNull("speed");
          for (int i = 0; i < 14; i++) {
            ObjectNode probe = state.at("/devices/1").deepCopy();
            state.withArray("devices").add(probe.put("name", "spare-thermometer-" + i));
          }
          state
              .withObject("/devices/24")
              .put("name", MARKUP)
              .put("health", "doubted")
              .put("breaker", "open")
              .put("trouble", "says " + MARKUP);
          state
              .withArray("alarms")
              .addObject()
              .put("rule", "device-warning")
              .put("source", MARKUP)
              .put("message", "warns " + MARKUP)
              .put("state", "unacknowledged")
              .put("active", true);
        });
    signIn();
    assertThat(tab.region("Devices").locator("td b").last()).hasText(MARKUP);
    assertThat(tab.region("Devices")).containsText("says " + MARKUP);
    assertThat(tab.region("New alarm")).containsText("warns " + MARKUP);
    assertThat(tab.page().locator(".schematic .card.warn title")).hasText(MARKUP + ": Doubted");
    assertThat(tab.page().locator("#top")).containsText(MARKUP);
    assertThat(tab.page().locator("img")).hasCount(0);
    assertThat(tab.page().locator("#top")).containsText("REAL BENCH · supervised");
    assertThat(tab.button("Inject a fault…")).hasCount(0);
    tab.inspect("markup");
    tab.region("Devices").scrollIntoViewIfNeeded();
    tab.inspect("devices");
    forgiveFailedRequests();
  }

  private void nothingLooksLive() {
    assertThat(tab.page().locator(".number b")).hasText(new String[] {"?", "?", "?"});
    assertThat(tab.page().locator(".schematic .says").allTextContents()).containsOnly("?");
    assertThat(tab.page().locator(".devices td:not(:first-child)").allTextContents())
        .containsOnly("?");
    assertThat(tab.page()).hasTitle(Pattern.compile("^NOT LIVE"));
    assertThat(tab.button("Start a run…")).isDisabled();
    assertThat(tab.button("STOP")).isEnabled();
  }

  /** With no stream to be had, the console asks for the state, and gets this one. */
  private void serveAltered(Consumer<ObjectNode> change) throws Exception {
    ObjectNode state = (ObjectNode) gateway.state();
    change.accept(state);
    profile.route(
        "**/api/v1/events*", route -> route.fulfill(new Route.FulfillOptions().setStatus(503)));
    profile.route(
        "**/api/v1/state*",
        route -> route.fulfill(new Route.FulfillOptions().setBody(state.toString())));
  }
}
