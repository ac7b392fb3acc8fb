package dev.labgate.interlock.internal.bounds;

import dev.labgate.interlock.PastDose;
import java.util.ArrayDeque;

/** What one pump has dosed, for its budgets. A dose in doubt counts. */
public final class DoseTotals {
  private static final double HOUR_SECONDS = 3600;

  private record Entry(double at, double ml) {}

  private final ArrayDeque<Entry> lastHour = new ArrayDeque<>();
  private double lastHourMl;
  private double runMl;
  private double earlierBottleMl;
  private double earlierVesselMl;

  public void charge(double now, double ml) {
    lastHour.addLast(new Entry(now, ml));
    lastHourMl += ml;
    runMl += ml;
  }

  /** Enters a dose from before the start. Give them oldest first. */
  public void recall(double now, PastDose dose) {
    lastHour.addLast(new Entry(now - dose.ageSeconds(), dose.ml()));
    lastHourMl += dose.ml();
    runMl += dose.thisRun() ? dose.ml() : 0;
    earlierBottleMl += (dose.thisBottle() ? dose.ml() : 0) - (dose.thisRun() ? dose.ml() : 0);
    earlierVesselMl += dose.inVessel() && !dose.thisRun() ? dose.ml() : 0;
  }

  public void recallDrawn(double ml) {
    earlierBottleMl += ml;
  }

  /** The pump has a bottle that is so far short of full. */
  public void refill(double missingMl) {
    earlierBottleMl = missingMl - runMl;
  }

  /** What has gone into the vessel that is on the bench. */
  public double vesselMl() {
    return earlierVesselMl + runMl;
  }

  /** What has left the bottle that is on the pump. */
  public double drawnMl() {
    return earlierBottleMl + runMl;
  }

  /** Takes back the latest dose, which certainly did not happen. */
  public void refund(double ml) {
    Entry latest = lastHour.pollLast();
    lastHourMl -= latest == null ? 0 : latest.ml();
    runMl -= ml;
  }

  public double runMl() {
    return runMl;
  }

  public double lastHourMl(double now) {
    while (!lastHour.isEmpty() && now - lastHour.getFirst().at() >= HOUR_SECONDS) {
      lastHourMl -= lastHour.removeFirst().ml();
    }
    return lastHourMl;
  }
}
