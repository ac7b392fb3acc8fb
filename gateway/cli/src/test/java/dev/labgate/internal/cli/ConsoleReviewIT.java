package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.Secrets;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.MaintenanceRecord;
import dev.labgate.internal.journal.recording.Recording;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Finding out what happened in a run, and trying it again. */
class ConsoleReviewIT extends ConsoleCase {
  @Test
  void aModelsRunShowsItsPromptsAndItsRealErrorButNotItsKey() throws Exception {
    String run = rehearse("{\"agent\": \"llm\", \"target\": \"stir=300\"}");
    open("history/" + run);
    Locator step = tab.region("Step 0");
    assertThat(step).containsText("The model gave no reply");
    assertThat(step).containsText(Pattern.compile("Modelpocket-1, prompt step.*Errors.*401"));
    assertThat(step)
        .containsText(Pattern.compile("The model’s instructionsYou .*", Pattern.DOTALL));
    assertThat(step).containsText("The prompt of this step{");
    assertThat(step).not().containsText("too late");
    assertThat(tab.page().locator(".summary")).containsText("3 calls · 3 unanswered");
    assertThat(tab.region("Diagnosis")).containsText("The model failed to answer");
    assertThat(tab.page().content()).contains("Incorrect API key").doesNotContain(ConsoleModel.KEY);
    step.scrollIntoViewIfNeeded();
    tab.inspect("model");
  }

  @Test
  void aGoalAndARecipeAreRerunAndLinkedToTheirOriginals() throws Exception {
    for (String order : List.of("{\"goal\": \"stir a little\"}", "{\"recipe\": \"load.yaml\"}")) {
      String run = rehearse(order);
      open("history/" + run);
      if (order.contains("goal")) {
        assertThat(tab.region("Step 0")).containsText("Tokens812 in, 23 out");
      }
      tab.button("Rerun…").tap();
      tab.button("Rerun").tap();
      assertThat(tab.region("Second run")).containsText("Succeeded");
      assertThat(tab.region("Second run")).containsText("Rerun of" + run);
    }
  }

  @Test
  void aRunThatBeganWarmIsRerunFromThereAndItsCancellingIsDiagnosed() throws Exception {
    gateway.post("simulation/speed", "{\"speed\": 300}");
    String warming = start("temperature=40,ph=6.8");
    gateway.await("a warm vessel", () -> gateway.get("runs/" + warming).hasNonNull("result"));
    gateway.await("an idle bench", () -> gateway.state().path("status").asText().equals("idle"));
    gateway.post("simulation/speed", "{\"speed\": 10}");
    String run = start("temperature=45");
    gateway.await("a decision", () -> gateway.state().at("/run/steps").asInt() > 0);
    gateway.post("run/cancel", "");
    gateway.await("its end", () -> gateway.get("runs/" + run).hasNonNull("result"));

    open("history/" + run);
    assertThat(tab.region("Diagnosis")).containsText("The run was cancelled");
    assertThat(tab.region("Log"))
        .containsText(Pattern.compile("started the run.*cancelled the run"));
    tab.button("Rerun…").tap();
    assertThat(tab.sheet())
        .containsText(Pattern.compile("It begins at [34]\\d.* °C, pH 6.*the volume"));
    tab.inspect("warm");
    tab.button("Rerun").tap();
    assertThat(tab.region("Second run")).containsText("Succeeded");
    assertThat(tab.page().locator("#view")).not().containsText("did not begin alike");
    JsonNode then = gateway.get("runs/" + run + "/steps").at("/items/0/state");
    JsonNode again = gateway.get("runs/last/steps").at("/items/0/state");
    assertThat(again.path("temperature_c").asDouble())
        .isCloseTo(then.path("temperature_c").asDouble(), within(0.3));
    assertThat(again.path("ph").asDouble()).isCloseTo(then.path("ph").asDouble(), within(0.05));

    open("history/" + warming + "/" + run);
    assertThat(tab.page().locator("#view")).containsText("They did not begin alike. Temperature 2");
  }

  @Test
  void aKilledRunSaysSoAndARecordBetweenRunsSaysWhoDidWhat() throws Exception {
    Bench bench = BenchFile.load("reference").bench();
    String killed = Journal.newId();
    String between;
    try (Journal journal = Journal.open(gateway.data())) {
      Target target = Target.parse("stir=300", bench);
      RecordedTask asked =
          new RecordedTask(
              "simulation",
              bench,
              "reference",
              "rule",
              target,
              null,
              60,
              1,
              List.of(),
              false,
              null);
      Recording.begin(journal, killed, asked, "", new Secrets(List.of()), () -> 0).close();
      MaintenanceRecord record = new MaintenanceRecord(journal, bench, "", () -> 0);
      for (String event :
          List.of(
              "manual-approval {'state': 'granted', 'approver': 'Ada', 'command': 'dose 2 mL'}",
              "manual {'operator': 'bot', 'agent': true, 'action': {'do': 'dose', 'reagent': 'acid', 'ml': 2}}",
              "trip {'rule': 'emergency-stop', 'reason': 'emergency stop by Grace'}",
              "reset {'operator': 'Linus'}")) {
        String[] parts = event.replace('\'', '"').split(" ", 2);
        record.writer().append(parts[0], Json.MAPPER.readTree(parts[1]));
      }
      record.end("between runs");
      between = journal.ids().get(journal.ids().size() - 1);
    }
    open("history/" + killed);
    assertThat(tab.region("Diagnosis")).containsText("The gateway was killed");

    open("history/" + between);
    assertThat(tab.region("Log").locator("tbody tr"))
        .containsText(
            new String[] {
              "Adaapproval granted to dose 2 mL",
              "bot (an agent)commanded: dose 2 mL (acid)",
              "emergency stop by Grace",
              "Linusreset the trip"
            });
    tab.inspect("between");
  }

  @Test
  void anErrorIsInThePagesOwnWords() throws Exception {
    forgiveFailedRequests();
    open("history/nothing");
    assertThat(tab.page().getByRole(AriaRole.ALERT)).hasText("The journal has no run “nothing”.");
    open("history/" + rehearse("{\"agent\": \"model\", \"target\": \"stir=300\"}"));
    tab.button("Save run as a case").tap();
    Locator toast = tab.page().locator("#toast");
    assertThat(toast).containsText("the run succeeded. To keep one decision, label it");
    assertThat(toast).not().containsText("--");
    tab.inspect("refusal");
  }

  private static String rehearse(String order) throws Exception {
    JsonNode answer = gateway.post("rehearsals", order);
    assertThat(answer.has("run_id")).as("%s", answer).isTrue();
    return answer.path("run_id").asText();
  }

  private static String start(String target) throws Exception {
    return gateway
        .post("runs", "{\"agent\": \"model\", \"target\": \"" + target + "\"}")
        .required("run_id")
        .asText();
  }
}
