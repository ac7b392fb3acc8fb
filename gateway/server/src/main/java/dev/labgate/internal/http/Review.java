package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.cases.Cases;
import dev.labgate.internal.cases.Label;
import dev.labgate.internal.cases.Labels;
import dev.labgate.internal.cases.NotAdmitted;
import dev.labgate.internal.cases.Wish;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.station.Menu;
import dev.labgate.internal.station.Station;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** What a person makes of a past run: labels on its decisions, and regression cases. */
final class Review {
  private final Station station;
  private final Path dataDir;
  private final Labels labels;

  /** Shrinking a case may take a core for a minute. */
  private final Semaphore shrinking = new Semaphore(1);

  Review(Station station, Path dataDir) {
    this.station = station;
    this.dataDir = dataDir;
    this.labels = new Labels(dataDir);
  }

  /** By step. */
  Map<Integer, JsonNode> labelsOf(String id) {
    Map<Integer, JsonNode> found = new LinkedHashMap<>();
    labels.of(id).forEach(label -> found.put(label.step(), json(label)));
    return found;
  }

  Reply label(Call call, String id) {
    Body body = call.body("good", "expected", "note");
    List<Action> expected =
        BadInput.whenRefused(
            () -> body.list("expected").stream().map(DecisionReader::action).toList());
    return Reply.ok(
        json(
            labels.put(
                id,
                step(call.path("step")),
                body.flag("good").orElseThrow(() -> Body.missing("good")),
                expected,
                call.caller().name(),
                body.text("note").orElse(""))));
  }

  Reply saveCase(Call call, Journal journal, String id) {
    Wish wish = new Wish(id);
    call.body("step").whole("step").ifPresent(step -> wish.step(step(step.toString())));
    String agent = journal.summary(id).agent();
    if (isOffered(agent, station.menu())) {
      wish.agent(agent);
    }
    if (!shrinking.tryAcquire()) {
      throw new Problem(Problem.Code.CONFLICT, "another case is being saved; wait for that one");
    }
    try {
      return Reply.json(201, Cases.add(dataDir, wish).json());
    } catch (NotAdmitted e) {
      throw new Problem(Problem.Code.CONFLICT, String.valueOf(e.getMessage()));
    } finally {
      shrinking.release();
    }
  }

  /** A program's name in the journal is no licence to start it: the gateway must offer it too. */
  private static boolean isOffered(String agent, Menu menu) {
    return menu.agents().contains(agent)
        || menu.prompts().stream().anyMatch(prompt -> agent.equals("llm:" + prompt));
  }

  private static int step(String text) {
    return (int) Call.whole("the step", text, 0, Integer.MAX_VALUE);
  }

  private static JsonNode json(Label label) {
    return label.json().put("good", label.good());
  }
}
