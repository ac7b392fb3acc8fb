package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.SelectOption;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** An operator at the queue of one simulated bench. */
class ConsoleQueueIT extends ConsoleCase {
  @Test
  void entriesAreAddedOrderedRemovedAndCancelledAndATripCallsAPerson() throws Exception {
    signIn();
    tab.button("Pause queue").tap();
    tab.button("Add a run…").tap();
    tab.field("Task").selectOption(new SelectOption().setIndex(1));
    tab.field("sample").fill("flask 7");
    tab.field("Sample (optional)").fill(ConsoleGateway.MARKUP);
    tab.field("Tags (optional)").fill("lot=7");
    tab.button("Add").tap();
    Locator coming = tab.page().locator(".queue").locator("ol").first().locator("li");
    assertThat(coming).containsText("flask 7");
    assertThat(coming).containsText("Sample " + ConsoleGateway.MARKUP + "lot=7");
    int first = gateway.get("queue").at("/items/0/id").asInt();
    for (String sample : List.of("B", "C", "D")) {
      gateway.post(
          "queue",
          "{\"agent\": \"idle\", \"target\": \"stir=300\", \"max_time\": \"9h\", \"sample\": \"%s\"}"
              .formatted(sample));
    }

    tab.button("Up entry " + (first + 2)).press("Enter");
    assertThat(coming.nth(1)).containsText("Sample C");
    assertThat(tab.button("Up entry " + (first + 2))).isFocused();
    tab.button("Remove entry " + (first + 1)).tap();
    tab.button("Remove the entry").press("Enter");
    assertThat(coming).hasCount(3);
    assertThat(gateway.get("queue").path("items").findValuesAsText("id"))
        .map(Integer::valueOf)
        .containsExactly(first, first + 2, first + 3);
    coming.last().scrollIntoViewIfNeeded();
    tab.inspect("queue");

    tab.button("Continue the queue").tap();
    tab.button("Yes").tap();
    assertThat(coming.first()).containsText(Pattern.compile("^Running.*Sample C"));
    tab.button("Cancel entry " + (first + 2)).tap();
    tab.button("Cancel the run").press("Enter");
    assertThat(coming.first()).containsText(Pattern.compile("^Running.*Sample D"));
    gateway.post("queue", "{\"recipe\": \"load.yaml\"}");
    tab.link("Run of entry " + first).tap();
    assertThat(tab.page().locator(".heading")).containsText("loadSucceeded");

    tab.page().keyboard().press("F9");
    assertThat(tab.region("The queue waits")).containsText("tripped");
    tab.button("Reset").tap();
    assertThat(tab.page()).hasTitle(Pattern.compile("QUEUE WAITS"));
    tab.button("Continue the queue").tap();
    assertThat(tab.region("Is the sample in?")).isVisible();
    assertThat(tab.region("The queue waits")).isHidden();
  }
}
