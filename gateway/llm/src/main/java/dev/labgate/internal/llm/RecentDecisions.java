package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.files.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest decisions and vetoes. It is bounded, so a question is no longer after a night. */
final class RecentDecisions {
  private static final int VETOES = 5;
  private static final int LONGEST_REASON = 100;

  private record Turn(
      int step, double timeS, JsonNode state, String reason, List<Action> actions) {}

  private final int length;
  private final Deque<ObjectNode> turns = new ArrayDeque<>();
  private final Deque<ObjectNode> vetoes = new ArrayDeque<>();

  RecentDecisions(int length) {
    this.length = length;
  }

  /** The observation as an outside program gets it, and what went before. */
  ObjectNode question(Observation seen) {
    ObjectNode latest = turns.peekLast();
    for (ActionResult receipt : seen.last()) {
      boolean vetoed = receipt.result() == ActionResult.Result.VETOED;
      if (latest != null) {
        // The rest of a veto is under "vetoes".
        latest
            .withArrayProperty("results")
            .add(
                vetoed
                    ? receipt.json().retain("result", "rule")
                    : receipt.json().without("reason"));
      }
      if (vetoed) {
        // One of each rule: they are long, and a model that repeats itself learns nothing from
        // more.
        vetoes.removeIf(earlier -> earlier.path("rule").asText().equals(receipt.rule()));
        keep(vetoes, receipt.json().put("step", seen.step() - 1), VETOES);
      }
    }
    ObjectNode json = AgentJson.observation(seen);
    json.withObjectProperty("bench").put("mix_wait_s", seen.bench().mixWaitS()).remove("timeout_s");
    turns.forEach(json.putArray("history")::add);
    vetoes.forEach(json.putArray("vetoes")::add);
    return json;
  }

  void add(Observation seen, String reason, List<Action> actions) {
    double timeS = Math.rint(seen.timeS() * 10) / 10;
    String cut = reason.substring(0, Math.min(reason.length(), LONGEST_REASON));
    Turn turn = new Turn(seen.step(), timeS, AgentJson.state(seen.state()), cut, actions);
    keep(turns, Json.tree(turn), length);
  }

  private static void keep(Deque<ObjectNode> kept, ObjectNode newest, int most) {
    kept.addLast(newest);
    if (kept.size() > most) {
      kept.removeFirst();
    }
  }
}
