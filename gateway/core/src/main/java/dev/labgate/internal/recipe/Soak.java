package dev.labgate.internal.recipe;

import dev.labgate.internal.files.Durations;
import dev.labgate.internal.report.Band;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what is held for a time.
 *
 * @param onlyInBand true for a soak; a hold's clock starts in band and then runs whatever happens
 */
record Soak(@Nullable Band temperature, @Nullable Band ph, double forS, boolean onlyInBand)
    implements Task {
  private static final double SPARE_S = 3600;

  static Soak read(Fields fields, Foresight ahead, boolean onlyInBand) {
    if (fields.node().isMap()) {
      fields.only("temperature", "ph", "for");
    }
    Soak soak =
        new Soak(
            temperature(fields, ahead),
            ph(fields, ahead),
            fields.main("for", Amounts::seconds),
            onlyInBand);
    if (!ahead.holdsTemperature && !ahead.holdsPh) {
      throw fields
          .node()
          .error(
              "nothing is held here: give a temperature or a ph, or use 'wait' to let time pass");
    }
    return soak;
  }

  static @Nullable Band temperature(Fields fields, Foresight ahead) {
    return fields
        .get("temperature", text -> ahead.holdTemperature(Amounts.temperatureBand(text)))
        .orElse(null);
  }

  static @Nullable Band ph(Fields fields, Foresight ahead) {
    return fields.get("ph", text -> ahead.holdPh(Amounts.phBand(text))).orElse(null);
  }

  @Override
  public String describe() {
    List<String> parts = Say.bands(temperature, ph);
    return (onlyInBand ? "soak " : "hold ")
        + (parts.isEmpty() ? "" : String.join(", ", parts) + " ")
        + "for "
        + Durations.describe(forS);
  }

  @Override
  public double usualTimeoutS() {
    return (onlyInBand ? 2 * forS : forS) + SPARE_S;
  }

  @Override
  public double leastS() {
    return forS;
  }

  @Override
  public boolean advance(Turn turn) {
    Progress held = turn.progress;
    held.temperature = temperature != null ? temperature : held.temperature;
    held.ph = ph != null ? ph : held.ph;
    Progress.Work work = turn.work;
    // An interval counts only if both its ends were in band.
    if (onlyInBand ? work.inBand && turn.inBand() : work.arrived) {
      work.countedS += turn.seconds;
    }
    work.arrived |= turn.inBand();
    turn.waitsFor =
        work.arrived
            ? Durations.describe(Math.max(0, forS - work.countedS))
                + (onlyInBand ? " more in band" : " more")
            : "the vessel to come into band";
    return work.countedS >= forS;
  }
}
