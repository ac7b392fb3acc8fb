package dev.labgate.internal.diagnosis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a run ended as it did.
 *
 * @param outcome as {@code runs list} shows it
 * @param finding what is to blame; null unless the verdict is {@code FOUND}
 * @param others what else was wrong, the weightiest first
 * @param timeS of the first thing that went wrong, or else of the end, on the journal's clock
 * @param step the decision at that time, or the last before it; -1 if there was none
 * @param state the vessel and its devices then, by name
 * @param timeline what happened round then, and the end
 * @param exchanges the raw events round then, with devices, the agent and its model
 * @param again commands to run next
 */
public record Diagnosis(
    String runId,
    String outcome,
    String reason,
    Verdict verdict,
    @Nullable Finding finding,
    List<Finding> others,
    double timeS,
    int step,
    Map<String, String> state,
    List<CitedEvent> timeline,
    List<CitedEvent> exchanges,
    Map<String, String> versions,
    List<String> again) {

  /** Whether anything is to blame. */
  public enum Verdict {
    WENT_WELL,
    FOUND,
    CANNOT_TELL,
    /** This and the next three: nothing is to blame, and the run was not left to end by itself. */
    CANCELLED,
    STOPPED,
    KILLED,
    RUNNING;

    /** As in JSON, such as {@code cannot-tell}. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Optional<Layer> layer() {
    return Optional.ofNullable(finding).map(Finding::layer);
  }

  /** The finding's cause, or else the verdict. */
  public String cause() {
    return finding == null ? verdict.key() : finding.cause();
  }

  /** Empty if no one device is to blame. */
  public String device() {
    return finding == null ? "" : finding.device();
  }

  /** One sentence. */
  public String summary() {
    if (finding != null) {
      return finding.summary();
    }
    return switch (verdict) {
      case WENT_WELL -> "The run went well.";
      case FOUND, CANNOT_TELL -> "The journal does not show which layer is at fault.";
      case CANCELLED -> "The run was cancelled, and nothing that bears on it had gone wrong.";
      case STOPPED -> "Someone pressed the emergency stop, and the journal shows no fault.";
      case KILLED ->
          "The gateway was killed or lost power during the run, and may not have stopped the devices.";
      case RUNNING -> "The run is still going, and nothing has gone wrong so far.";
    };
  }

  /** With these options, which begin with a space, after each command. */
  public Diagnosis withOptions(String options) {
    return new Diagnosis(
        runId,
        outcome,
        reason,
        verdict,
        finding,
        others,
        timeS,
        step,
        state,
        timeline,
        exchanges,
        versions,
        again.stream().map(command -> command + options).toList());
  }

  /** As {@code diagnose --json} prints it. */
  public ObjectNode json() {
    ObjectNode json =
        Json.object()
            .put("run_id", runId)
            .put("outcome", outcome)
            .put("reason", reason)
            .put("verdict", verdict.key())
            .put("layer", layer().map(Layer::key).orElse(null))
            .put("cause", cause())
            .put("device", device().isEmpty() ? null : device())
            .put("time_s", timeS)
            .put("step", step < 0 ? null : Integer.valueOf(step))
            .put("summary", summary());
    (finding == null ? List.<String>of() : finding.evidence())
        .forEach(json.putArray("evidence")::add);
    json.put("fix", finding == null ? null : finding.fix());
    again.forEach(json.putArray("run_again")::add);
    json.putArray("others").addAll(others.stream().map(Finding::json).toList());
    state.forEach(json.putObject("state")::put);
    json.set("timeline", Json.tree(timeline));
    json.set("exchanges", Json.tree(exchanges));
    versions.forEach(json.putObject("versions")::put);
    return json;
  }
}
