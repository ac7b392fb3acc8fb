package dev.labgate.internal.diagnosis;

import dev.labgate.api.Quantity;
import dev.labgate.internal.diagnosis.Leads.Weight;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Two probes in one liquid that stay apart for longer than their lags explain. */
final class Disagreement implements Clue {
  private static final double LASTING_S = 45;
  private static final Map<Axis, Double> APART = Map.of(Axis.TEMPERATURE, 0.6, Axis.PH, 0.13);

  private final Run run;
  private final Map<Axis, Double> agreedS = new EnumMap<>(Axis.class);
  private final Map<Axis, Tally> apart = new EnumMap<>(Axis.class);

  Disagreement(Run run) {
    this.run = run;
  }

  @Override
  public void reading(Track track) {
    if (!track.isProbe()) {
      return;
    }
    Axis axis = track.quantity.equals(Quantity.PH) ? Axis.PH : Axis.TEMPERATURE;
    Track first = run.gauges(axis).get(0);
    if (first.equals(track)) {
      return;
    }
    // Each is compared with the other's last seconds, since one may lag.
    double gap =
        Math.min(
            first.outside(track.value(), run.nowS - 8), track.outside(first.value(), run.nowS - 8));
    double sinceS = agreedS.getOrDefault(axis, run.nowS);
    if (!(gap > APART.getOrDefault(axis, 0.0)) || !(run.nowS - first.timeS(0) < 10)) {
      agreedS.put(axis, run.nowS);
    } else if (run.nowS - sinceS >= LASTING_S || gap > 5 * APART.getOrDefault(axis, 0.0)) {
      apart
          .computeIfAbsent(axis, key -> new Tally())
          .add(
              run.nowS,
              () ->
                  "%s read %s and %s read %s"
                      .formatted(
                          first.name(),
                          first.amount(first.value()),
                          track.name(),
                          track.amount(track.value())));
    }
  }

  @Override
  public void conclude(Leads leads) {
    apart.forEach(
        (axis, tally) -> {
          if (run.lately(tally)) {
            Leads.Lead lead =
                leads.lead(Weight.DISOBEDIENCE, Layer.SENSOR, "disagreement", tally.firstS);
            List<Track> doubted = run.gauges(axis).stream().filter(each -> !each.trusted).toList();
            if (doubted.size() == 1) {
              lead.on(doubted.get(0).device);
            }
            lead.on(axis)
                .says("The probes for " + axis.word + " disagree, so one of them is wrong.")
                .because(tally.told())
                .fix("See that both are in the liquid, then check each against a standard.");
          }
        });
  }
}
