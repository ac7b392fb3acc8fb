package dev.labgate.internal.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.ExchangeJson;
import dev.labgate.internal.journal.recording.Recording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a run's journal, twice and without holding it, and says why the run ended as it did. */
public final class Diagnoser {
  private Diagnoser() {}

  /** For a run's whole id, as {@link Journal#resolve} gives it. */
  public static Diagnosis of(Journal journal, String id) {
    return of(RunRecord.of(journal, id), id, journal.summary(id).outcome());
  }

  /** A run whose record has no end has the outcome {@code unfinished}. */
  static Diagnosis of(RunRecord record, String id, String unfinished) {
    DetectorPass detectorPass = new DetectorPass();
    record.scan(kind -> true, detectorPass);
    RunState run = detectorPass.run;
    if (run == null) {
      throw new BadInput(
          id + " holds no run: it is a note of upkeep, or it was killed before it began");
    }
    run.outcome = detectorPass.end.path("outcome").asText(unfinished);
    CauseRanking leads = detectorPass.leads(run);
    boolean succeeded = run.outcome.equals("succeeded");
    // A run that the rule agent had to finish did not go well for its model.
    Finding finding = succeeded ? leads.takeFallback() : leads.takeCause();
    boolean well = succeeded && finding == null;
    double timeS = finding == null ? run.nowS : finding.timeS();
    EventContext scene =
        new EventContext(
            run.bench, detectorPass.attemptSeq, timeS, finding == null ? "" : finding.device());
    if (!well) {
      scene = scene.readFrom(record);
    }
    return new Diagnosis(
        id,
        run.outcome,
        detectorPass.end.path("reason").asText("the journal has no end for it")
            + (detectorPass.gap ? "; some of its events were lost" : "")
            + BufferCurve.unknownSpecies(run.bench)
                .map(
                    name ->
                        "; what its doses did to the pH was not checked, since diagnose has no curve for "
                            + name)
                .orElse(""),
        finding == null ? withoutFault(run) : Diagnosis.Verdict.FOUND,
        finding,
        leads.others(),
        timeS,
        well ? run.decision.path("step").asInt(-1) : scene.step,
        well ? Map.of() : scene.state(),
        scene.timeline(finding),
        scene.exchanges(),
        versions(detectorPass, run),
        well ? List.of() : NextSteps.of(id, detectorPass.start, run, finding));
  }

  private static Diagnosis.Verdict withoutFault(RunState run) {
    if (run.trip.path("rule").asText().equals("emergency-stop")) {
      return Diagnosis.Verdict.STOPPED;
    }
    return switch (run.outcome) {
      case "succeeded" -> Diagnosis.Verdict.WENT_WELL;
      case "cancelled" -> Diagnosis.Verdict.CANCELLED;
      case RunSummary.INTERRUPTED -> Diagnosis.Verdict.KILLED;
      case RunSummary.RUNNING -> Diagnosis.Verdict.RUNNING;
      default -> Diagnosis.Verdict.CANNOT_TELL;
    };
  }

  private static Map<String, String> versions(DetectorPass detectorPass, RunState run) {
    Map<String, String> versions = new LinkedHashMap<>();
    versions.put("labgate", detectorPass.attempt.path("version").asText());
    versions.put("java", detectorPass.attempt.path("java").asText());
    versions.put("diagnosed_by", Recording.version());
    for (String key : List.of("stage", "bench", "bench_sha256", "agent", "recipe")) {
      versions.put(key, detectorPass.start.path(key).asText());
    }
    JsonNode exchange = run.decision.path(ExchangeJson.KEY);
    if (exchange.isObject()) {
      JsonNode prompt = exchange.path("prompt");
      versions.put("model", exchange.path("model").asText());
      versions.put("prompt", prompt.path("name").asText() + ", version " + prompt.path("version"));
      versions.put("prompt_sha256", prompt.path("sha256").asText());
    }
    versions.values().removeIf(String::isEmpty);
    return versions;
  }
}
