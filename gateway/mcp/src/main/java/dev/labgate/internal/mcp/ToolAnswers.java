package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.loop.RunResult;
import java.util.List;

/** The tools' answers, in the keys that an {@code exec:} agent sees. */
final class ToolAnswers {

  private ToolAnswers() {}

  /** Says nothing of addresses or passwords. */
  static ObjectNode description(McpOptions terms) {
    Bench bench = terms.bench();
    Briefing briefing = Briefing.of(bench);
    ObjectNode json =
        Json.object()
            .put("name", bench.name())
            .put("stage", terms.stage().word())
            .put("drives_real_devices", terms.stage().drives())
            .put("volume_ml", bench.number(Setting.VOLUME_ML));
    json.set("target", AgentJson.target(terms.target()));
    json.set("band", AgentJson.band(terms.target(), briefing));
    json.set("envelope", AgentJson.envelope(briefing));
    json.set("bench", AgentJson.briefing(briefing).without("timeout_s"));
    ArrayNode devices = json.putArray("devices");
    for (Device device : bench.devices()) {
      devices
          .addObject()
          .put("device", device.name())
          .put("role", Names.fold(device.role().name()));
    }
    ArrayNode hazards = json.putArray("hazards");
    Interlock.hazards(bench)
        .forEach(hazard -> hazards.add(hazard.source() + ": " + hazard.description()));
    MissingKey.assumptions(bench).forEach(json.putObject("assumed")::put);
    json.putObject("session")
        .put("clock_waits_for_you", terms.clockWaits())
        .put("max_time_s", terms.maxTimeS())
        .put("longest_wait_s", terms.longestWaitS())
        .put("silence_s", Double.isFinite(terms.silenceS()) ? (Double) terms.silenceS() : null);
    return json;
  }

  static ObjectNode report(RunStatus report) {
    RunResult result = report.result();
    Observation seen = report.seen();
    ObjectNode json =
        result != null
            ? ending(result)
            : Json.object().put("run", seen == null ? "starting" : "running");
    String note =
        switch (report.cause()) {
          case ALARM -> "The wait ended early, for a new alarm.";
          case HELD_UP ->
              seen == null
                  ? "The devices are still being reached."
                  : "The loop is held up, most likely by a command that waits for a person's approval. Do not repeat it: call wait, and look under last.";
          case NOT_SENT -> "These actions were not sent, and will not be.";
          case DONE, ENDED -> "";
        };
    if (!note.isEmpty()) {
      json.put("note", note);
    }
    if (result == null && seen != null) {
      json.put("age_s", Math.rint(report.ageS() * 10) / 10);
      // What never changes is in the description, and would only fill a model's context.
      json.setAll(AgentJson.observation(seen).remove(List.of("envelope", "bench")));
    }
    return json.set("last", Json.tree(report.last()));
  }

  /** The state is under {@code final}, so that it cannot pass for a live reading. */
  static ObjectNode ending(RunResult result) {
    ObjectNode json =
        Json.object()
            .put("run", "ended")
            .put("outcome", result.ending().kind().text())
            .put("reason", result.ending().message());
    json.set("final", AgentJson.state(result.finalState()));
    result.unconfirmed().forEach(json.putArray("unconfirmed")::add);
    return json.put(
        "next", "Only a person can start another run by hand, by starting this server again.");
  }
}
