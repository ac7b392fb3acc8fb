package dev.labgate.internal.diagnosis;

import dev.labgate.api.bench.Device;
import dev.labgate.internal.diagnosis.Leads.Weight;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Kinds;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Outputs whose own read-back differs from what they were told. */
final class Disobedience implements Clue {
  /** How drivers word a command that arrived, and was not carried out. */
  static final Pattern READ_BACK =
      Pattern.compile("is still|still runs|not stop|after being (set|sent) to|did not start");

  private final Run run;
  private final Map<Device, Tally> failures = new LinkedHashMap<>();

  Disobedience(Run run) {
    this.run = run;
  }

  @Override
  public void event(Entry entry) {
    boolean finding = entry.kind().equals(Kinds.TRIP) || entry.kind().equals(Kinds.ALARM);
    Device device = run.devices.get(entry.text(finding ? "source" : "device"));
    if (device == null) {
      return;
    }
    String rule = entry.text("rule");
    String reason = entry.text(entry.kind().equals(Kinds.ALARM) ? "message" : "reason");
    boolean tripped = entry.kind().equals(Kinds.TRIP);
    if ((tripped && (rule.equals("uncommanded") || rule.equals("hot-plate")))
        || (finding && reason.contains("did not switch"))
        || (entry.kind().equals(Kinds.ANSWER) && READ_BACK.matcher(reason).find())) {
      failures.computeIfAbsent(device, key -> new Tally()).add(run.nowS, () -> Words.cut(reason));
    }
  }

  @Override
  public void conclude(Leads leads) {
    failures.forEach(
        (device, tally) ->
            leads
                .lead(
                    run.lately(tally) ? Weight.DISOBEDIENCE : Weight.COVERED,
                    Layer.ACTUATOR,
                    "disobeys",
                    tally.firstS)
                .on(device)
                .says(device.name() + " reported another state than the one that it was told.")
                .because(tally.told())
                .fix("See that nobody and nothing else switches it, then prove it with doctor."));
  }
}
