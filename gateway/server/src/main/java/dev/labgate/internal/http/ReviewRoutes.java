package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.cases.CaseMaker;
import dev.labgate.internal.cases.CaseRefused;
import dev.labgate.internal.cases.CaseRequest;
import dev.labgate.internal.cases.Label;
import dev.labgate.internal.cases.Labels;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.RunChoices;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** What a person makes of a past run: labels on its decisions, and regression cases. */
final class ReviewRoutes {
  private final BenchService service;
  private final Path dataDir;
  private final Labels labels;

  /** Shrinking a case may take a core for a minute. */
  private final Semaphore shrinking = new Semaphore(1);

  ReviewRoutes(BenchService service, Path dataDir) {
    this.service = service;
    this.dataDir = dataDir;
    this.labels = new Labels(dataDir);
  }

  /** By step. */
  Map<Integer, JsonNode> labelsOf(String id) {
    Map<Integer, JsonNode> found = new LinkedHashMap<>();
    labels.of(id).forEach(label -> found.put(label.step(), json(label)));
    return found;
  }

  ApiResponse label(ApiRequest call, String id) {
    RequestBody body = call.body("good", "expected", "note");
    List<Action> expected =
        BadInput.whenRefused(
            () -> body.list("expected").stream().map(DecisionReader::action).toList());
    return ApiResponse.ok(
        json(
            labels.put(
                id,
                step(call.path("step")),
                body.flag("good").orElseThrow(() -> RequestBody.missing("good")),
                expected,
                call.caller().name(),
                body.text("note").orElse(""))));
  }

  ApiResponse saveCase(ApiRequest call, Journal journal, String id) {
    CaseRequest caseRequest = new CaseRequest(id);
    call.body("step")
        .whole("step")
        .ifPresentOrElse(step -> caseRequest.step(step(step.toString())), caseRequest::wholeRun);
    String agent = journal.summary(id).agent();
    if (isOffered(agent, service.menu())) {
      caseRequest.agent(agent);
    }
    if (!shrinking.tryAcquire()) {
      throw new Problem(Problem.Code.CONFLICT, "another case is being saved; wait for that one");
    }
    try {
      return ApiResponse.json(201, CaseMaker.add(dataDir, caseRequest).json());
    } catch (CaseRefused e) {
      throw new Problem(Problem.Code.CONFLICT, String.valueOf(e.getMessage()));
    } finally {
      shrinking.release();
    }
  }

  /** A program's name in the journal is no licence to start it: the gateway must offer it too. */
  private static boolean isOffered(String agent, RunChoices menu) {
    return menu.agents().contains(agent)
        || menu.prompts().stream().anyMatch(prompt -> agent.equals("llm:" + prompt));
  }

  private static int step(String text) {
    return (int) ApiRequest.whole("the step", text, 0, Integer.MAX_VALUE);
  }

  private static JsonNode json(Label label) {
    return Json.<ObjectNode>tree(label).put("good", label.good());
  }
}
