package dev.labgate.internal.inventory;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.PastDose;
import dev.labgate.interlock.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What has been charged to the vessel, the bottles and the budgets of one bench, over all its runs.
 * A dose in doubt counts. {@link RunAmounts} says how much of one run's was delivered.
 */
public final class Inventory implements Consumer<Event> {
  /** In place of a pump's name, for what a person added or, if it is negative, took out. */
  public static final String NO_PUMP = "";

  private static final long HOUR_NANOS = Clock.toNanos(3600);

  /**
   * One dose.
   *
   * @param run the latest run when it was given
   * @param byHand whether it was given after that run had ended
   */
  public record Dose(
      String pump, double ml, long nanos, String run, boolean byHand, boolean inVessel) {}

  /** In mL. Between runs, {@code runMl} goes on from the last run's. */
  public record Use(double runMl, double hourMl, double bottleMl, double vesselMl) {}

  private final Clock clock;
  private final double capacityMl;
  private final Set<String> removing = new HashSet<>();
  private final List<Dose> doses = new ArrayList<>();
  private final Map<String, Double> drawnMl = new TreeMap<>();
  private final Map<String, Use> uses = new HashMap<>();
  private long usesNanos;
  private String run = "";
  private boolean inRun;
  private @Nullable String lostBecause;

  public Inventory(Bench bench, Clock clock) {
    this.clock = clock;
    capacityMl = bench.number(Setting.CAPACITY_ML);
    bench.devices().stream().filter(Device::removes).forEach(pump -> removing.add(pump.name()));
  }

  /** Charges a dose to its bottle too. Give them oldest first. */
  public synchronized void add(Dose dose) {
    doses.add(dose);
    if (!dose.pump().equals(NO_PUMP)) {
      drawnMl.merge(dose.pump(), dose.ml(), Double::sum);
    }
    uses.clear();
  }

  /** A person has added so much to the vessel or, if it is negative, taken it out. */
  public synchronized void byHand(double ml) {
    add(new Dose(NO_PUMP, ml, clock.nanos(), "", true, true));
  }

  /** Whether a dose changes what the vessel holds. A removal that is in doubt frees no room. */
  public boolean counts(String pump, boolean inDoubt) {
    return !(inDoubt && removing.contains(pump));
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.Judged judged
        && judged.verdict() instanceof Verdict.Permit
        && judged.command() instanceof Command.Dose dose) {
      synchronized (this) {
        add(new Dose(judged.device(), dose.ml(), clock.nanos(), run, !inRun, true));
      }
    } else if (event instanceof Event.Completed done
        && done.requested()
        && done.outcome() instanceof Outcome.Failed
        && done.command() instanceof Command.Dose) {
      refund(done.device());
    } else if (event instanceof Event.Completed done
        && done.requested()
        && done.command() instanceof Command.Dose
        && !counts(done.device(), done.outcome() instanceof Outcome.Unknown)) {
      leaveInVessel(done.device());
    }
  }

  /** A run that is resumed has its old id, and so its old doses. */
  public synchronized void beginRun(String id) {
    run = id;
    inRun = true;
    uses.clear();
  }

  public synchronized void endRun() {
    inRun = false;
    uses.clear();
  }

  /** The pump has a bottle that is so far short of full. */
  public synchronized void refill(String pump, double missingMl) {
    drawnMl.put(pump, missingMl);
    uses.clear();
  }

  /** The vessel is as the bench file describes it. The hour and the bottles go on counting. */
  public synchronized void freshVessel() {
    lostBecause = null;
    doses.removeIf(Predicate.not(this::inLastHour));
    doses.replaceAll(dose -> new Dose(dose.pump(), dose.ml(), dose.nanos(), "", true, false));
    uses.clear();
  }

  /** Nobody knows what is in the vessel, so it counts as full. */
  public synchronized void lose(String why) {
    lostBecause = why;
  }

  public synchronized Optional<String> lostBecause() {
    return Optional.ofNullable(lostBecause);
  }

  public synchronized void clear() {
    doses.clear();
    drawnMl.clear();
    uses.clear();
  }

  /** Takes the doses of a vessel that was built again, each at its age, as those of this run. */
  public synchronized void replaceBy(Inventory rebuilt, String runId) {
    clear();
    long laterNanos = clock.nanos() - rebuilt.clock.nanos();
    for (Dose dose : rebuilt.doses) {
      add(
          new Dose(
              dose.pump(),
              dose.ml(),
              dose.nanos() + laterNanos,
              runId,
              dose.byHand(),
              dose.inVessel()));
    }
  }

  /** By pump, what has left the bottle that is on it. */
  public synchronized Map<String, Double> drawnMl() {
    return new TreeMap<>(drawnMl);
  }

  /** All that has gone in since the vessel was fresh, less what has been taken out. */
  public synchronized double inVesselMl() {
    return use(NO_PUMP).vesselMl()
        + drawnMl.keySet().stream()
            .mapToDouble(pump -> (removing.contains(pump) ? -1 : 1) * use(pump).vesselMl())
            .sum();
  }

  public synchronized Use use(String pump) {
    // It is asked for twice a second, and only the hour's total changes without a dose.
    if (clock.nanos() - usesNanos > Clock.toNanos(10)) {
      usesNanos = clock.nanos();
      uses.clear();
    }
    return uses.computeIfAbsent(
        pump,
        name ->
            new Use(
                ml(name, this::inRunBudget),
                ml(name, this::inLastHour),
                drawnMl.getOrDefault(name, 0.0),
                ml(name, Dose::inVessel)));
  }

  /**
   * For the next interlock. Each dose may have overshot by itself, so old ones are summed only past
   * the vessel's capacity. That keeps the list short on a bench that also removes.
   */
  public synchronized List<PastDose> pastDoses() {
    List<PastDose> past = new ArrayList<>();
    Map<String, PastDose> summed = new TreeMap<>();
    double listedMl = 0;
    for (Dose dose : doses) {
      double ageS = Math.max(0, Clock.toSeconds(clock.nanos() - dose.nanos()));
      PastDose one =
          new PastDose(dose.pump(), dose.ml(), ageS, inRunBudget(dose), false, dose.inVessel());
      if (one.thisRun() || inLastHour(dose) || (dose.inVessel() && listedMl < capacityMl)) {
        listedMl += dose.inVessel() ? dose.ml() : 0;
        past.add(one);
      } else if (dose.inVessel()) {
        summed.merge(
            dose.pump(),
            one,
            (sum, next) ->
                new PastDose(sum.pump(), sum.ml() + next.ml(), ageS, false, false, true));
      }
    }
    past.addAll(summed.values());
    if (lostBecause != null && Double.isFinite(capacityMl)) {
      past.add(new PastDose(NO_PUMP, capacityMl, Clock.toSeconds(HOUR_NANOS), false, false, true));
    }
    return past;
  }

  private synchronized void refund(String pump) {
    for (int i = doses.size() - 1; i >= 0; i--) {
      if (doses.get(i).pump().equals(pump)) {
        drawnMl.merge(pump, -doses.remove(i).ml(), Double::sum);
        uses.clear();
        return;
      }
    }
  }

  private synchronized void leaveInVessel(String pump) {
    for (int i = doses.size() - 1; i >= 0; i--) {
      Dose dose = doses.get(i);
      if (dose.pump().equals(pump)) {
        doses.set(i, new Dose(pump, dose.ml(), dose.nanos(), dose.run(), dose.byHand(), false));
        uses.clear();
        return;
      }
    }
  }

  private boolean inRunBudget(Dose dose) {
    return dose.inVessel()
        && !dose.pump().equals(NO_PUMP)
        && dose.run().equals(run)
        && !(inRun && dose.byHand());
  }

  private boolean inLastHour(Dose dose) {
    return clock.nanos() - dose.nanos() < HOUR_NANOS;
  }

  private double ml(String pump, Predicate<Dose> counts) {
    return doses.stream()
        .filter(dose -> dose.pump().equals(pump) && counts.test(dose))
        .mapToDouble(Dose::ml)
        .sum();
  }
}
