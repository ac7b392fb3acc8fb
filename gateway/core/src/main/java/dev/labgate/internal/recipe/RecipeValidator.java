package dev.labgate.internal.recipe;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Solvent;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.files.YamlNode;
import dev.labgate.internal.report.Band;
import dev.labgate.internal.report.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks a recipe without running it, step by step, and refuses what its bench cannot do. Its
 * errors have no place: {@link Parameters} gives them one.
 */
final class RecipeValidator {

  final Bench bench;
  final Briefing briefing;

  /** Where the steps so far leave the vessel, and what they leave held. */
  double celsius;

  private double stirRpm = Double.NaN;
  private final Map<Quantity, Band> held = new HashMap<>();

  /** Those that a step has waited to be in band since they were set. */
  private final Set<Quantity> arrived = new HashSet<>();

  /** The outputs and quantities that the steps so far have used, in order. */
  final List<String> claims = new ArrayList<>();

  /** Conditions that cannot come true, unless a step beside theirs moves the quantity. */
  final List<Unmet> unmet = new ArrayList<>();

  /** All that the steps so far set or hold. */
  final List<Target> targets = new ArrayList<>();

  record Unmet(Quantity quantity, BadInput error) {}

  private double volumeMl;

  /** What the latest removal must leave. The interlock keeps a pump above it, but not a person. */
  private double leastMl;

  /** How many times the step in hand is sure to be carried out. */
  double passes = 1;

  private final Map<String, Double> dosedMl = new HashMap<>();

  RecipeValidator(Bench bench) {
    this.bench = bench;
    briefing = Briefing.of(bench);
    celsius = bench.number(Setting.ROOM_C);
    volumeMl = bench.number(Setting.VOLUME_ML);
  }

  /** Reads and holds each. The result is in the bench's order. */
  Map<Quantity, Band> holdAll(Map<Quantity, YamlNode> given, Parameters values) {
    Map<Quantity, Band> bands = new LinkedHashMap<>();
    // A step may raise a slow stirrer and start the heating at once.
    stirRpm = given.containsKey(Quantity.STIR) ? Double.NaN : stirRpm;
    given.forEach(
        (quantity, node) -> bands.put(quantity, values.read(node, text -> hold(quantity, text))));
    return bands;
  }

  Band hold(Quantity quantity, String typed) {
    Band band = Amounts.band(quantity, isOutput(quantity) && Amounts.isOff(typed) ? "0" : typed);
    if (quantity.equals(Quantity.TEMPERATURE)) {
      allowed(new Target(band.target(), Double.NaN, stirRpm, null));
      clearOfGuard(Quantity.TEMPERATURE, band.target(), Setting.GUARD_C);
      celsius = band.target();
    } else if (quantity.equals(Quantity.PH)) {
      reachablePh(band.target());
    } else if (quantity.equals(Quantity.STIR)) {
      stir(band.target());
    } else {
      allowed(Target.NONE.with(quantity, band.target(), band.within()));
    }
    release(quantity);
    targets.add(Target.NONE.with(quantity, band.target()));
    if (!isOutput(quantity)) {
      held.put(quantity, band);
    }
    if (quantity.equals(Quantity.PH)) {
      briefing.pumps().stream().filter(pump -> pump.phSign() != 0).forEach(this::claim);
    }
    return band;
  }

  /** Reads the band of a quantity that is only measured. */
  Band watch(Quantity quantity, String typed) {
    Band band = Amounts.band(quantity, typed);
    if (!bench.limits(quantity).contains(band.target())) {
      throw new BadInput("this is outside envelope." + quantity.key());
    }
    return band;
  }

  void release(Quantity quantity) {
    held.remove(quantity);
    arrived.remove(quantity);
    claims.add(claimOf(quantity));
  }

  boolean holdsAnything() {
    return !held.isEmpty();
  }

  /** Whether a device is set to it directly. */
  boolean isOutput(Quantity quantity) {
    return quantity.equals(Quantity.STIR) || briefing.outputs().containsKey(quantity);
  }

  /** The step in hand ends with all that is held in band. */
  void arrive() {
    arrived.addAll(held.keySet());
  }

  void arrive(Quantity quantity) {
    arrived.add(quantity);
  }

  /** Notes a condition that the recipe itself keeps false. */
  void mustComeTrue(RangeCondition condition, YamlNode at) {
    condition
        .ranges()
        .forEach(
            (quantity, range) -> {
              Band band = arrived.contains(quantity) ? held.get(quantity) : null;
              if (band != null
                  && (range.min() > band.target() + band.within()
                      || range.max() < band.target() - band.within())) {
                String kept = RecipeFormat.bands(Map.of(quantity, band)).get(0);
                unmet.add(
                    new Unmet(
                        quantity,
                        at.error("this cannot come true while the recipe holds " + kept)));
              }
            });
  }

  static String claimOf(Quantity quantity) {
    return quantity.equals(Quantity.TEMPERATURE)
        ? "the thermostat"
        : "the control of " + quantity.key();
  }

  /** A step's amounts are kept by reagent, so two pumps of one count as one output. */
  void claim(Briefing.Pump pump) {
    claims.add(
        pump.phSign() == 0 ? "the pump '" + pump.name() + "'" : "the " + pump.reagent() + " pump");
  }

  double reachablePh(double ph) {
    allowed(new Target(Double.NaN, ph, Double.NaN, null));
    clearOfGuard(Quantity.PH, ph, Setting.GUARD_PH);
    return ph;
  }

  private void stir(double rpm) {
    allowed(
        new Target(
            held.containsKey(Quantity.TEMPERATURE) ? celsius : Double.NaN, Double.NaN, rpm, null));
    double error = bench.device(Role.STIRRER).orElseThrow().number(Setting.SPEED_ERROR);
    double fastest =
        Math.floor((bench.limits(Quantity.STIR).max() - briefing.resolutionRpm()) / (1 + error));
    if (briefing.minStirRpm() > 0 && rpm > Math.max(0, fastest)) {
      throw new BadInput(
          "the interlock permits at most "
              + Numbers.plain(fastest)
              + " rpm on this bench, to leave room for a speed control that runs fast");
    }
    stirRpm = rpm;
  }

  boolean valve(boolean open) {
    allowed(new Target(Double.NaN, Double.NaN, Double.NaN, open));
    claims.add("the valve");
    return open;
  }

  void measured(Quantity quantity) {
    if (bench.devices().stream().noneMatch(device -> device.reports(quantity))) {
      throw new BadInput("bench '" + bench.name() + "' has no sensor for " + quantity.key());
    }
  }

  /** The pump of this name, or the first with this reagent or liquid. */
  Briefing.Pump pump(String typed) {
    Map<String, Briefing.Pump> pumps = new LinkedHashMap<>();
    briefing.pumps().forEach(pump -> pumps.put(pump.name(), pump));
    briefing.pumps().forEach(pump -> pumps.putIfAbsent(pump.reagent(), pump));
    briefing.pumps().forEach(pump -> pumps.putIfAbsent(pump.liquid(), pump));
    pumps.remove("");
    return Names.match(typed, pumps.keySet())
        .map(pumps::get)
        .orElseThrow(
            () ->
                new BadInput(
                    "bench '"
                        + bench.name()
                        + "' has no pump for "
                        + Names.quote(typed)
                        + ". "
                        + Names.hint(typed, pumps.keySet())));
  }

  /** Reads an amount that this pump can meter. */
  double metered(Briefing.Pump pump, String typed) {
    double ml = Amounts.millilitres(typed, pump.molPerL());
    if (ml < pump.minDoseMl()) {
      throw new BadInput(
          RecipeFormat.ml(ml)
              + " is less than the smallest dose of "
              + pump.name()
              + ", "
              + RecipeFormat.ml(pump.minDoseMl()));
    }
    return ml;
  }

  /** Adds a dose to those that the recipe is sure to give. */
  double spend(Briefing.Pump pump, double ml) {
    if (Math.ceil(ml / pump.maxDoseMl()) * pump.minDoseMl() > ml) {
      throw new BadInput(
          RecipeFormat.ml(ml) + " cannot be split into doses that " + pump.name() + " may give");
    }
    double totalMl = dosedMl.merge(pump.name(), passes * ml, Double::sum);
    Device device = bench.device(pump.name()).orElseThrow();
    for (Setting budget : List.of(Setting.MAX_ML_PER_RUN, Setting.BOTTLE_ML)) {
      if (totalMl > device.number(budget) + Dosing.ROUNDING_ML) {
        throw new BadInput(
            "with this step the recipe takes "
                + RecipeFormat.ml(totalMl)
                + " from "
                + pump.name()
                + ", whose "
                + budget.key()
                + " is "
                + Numbers.plain(device.number(budget)));
      }
    }
    fill(pump.removes() ? -ml : ml);
    if (pump.removes()) {
      leastMl =
          bench.settings().has(Setting.MIN_VOLUME_ML)
              ? bench.number(Setting.MIN_VOLUME_ML)
              : bench.number(Setting.VOLUME_ML) / 2;
    }
    return ml;
  }

  /** Books liquid that goes in, or out if negative. */
  void fill(double ml) {
    volumeMl += passes * ml;
    leastMl = ml < 0 ? 0 : leastMl;
  }

  /** Why the vessel cannot hold what the steps so far leave in it. */
  Optional<String> volumeProblem() {
    if (volumeMl > bench.number(Setting.CAPACITY_ML)) {
      return Optional.of(
          "with this step the vessel would hold "
              + RecipeFormat.ml(volumeMl)
              + ", and it overflows at "
              + RecipeFormat.ml(bench.number(Setting.CAPACITY_ML)));
    }
    if (volumeMl > leastMl) {
      return Optional.empty();
    }
    return Optional.of(
        "this step would empty the vessel"
            + (leastMl > 0 ? " to its min_volume_ml of " + Numbers.plain(leastMl) : ""));
  }

  /** Refuses a ramp that the thermostat's power, the jacket or the envelope does not allow. */
  void ramp(double fromC, double toC, double kelvinPerMin) {
    Device thermostat = bench.device(Role.THERMOSTAT).orElseThrow();
    Limits limits = bench.limits(Quantity.TEMPERATURE);
    boolean up = toC >= fromC;
    // What the room and the process add counts where it helps least: at the ramp's end.
    double helpW =
        (up ? 1 : -1)
            * (bench.number(Setting.PROCESS_HEAT_W)
                - bench.number(Setting.LOSS_W_PER_K) * (toC - bench.number(Setting.ROOM_C)));
    double vesselJPerK = bench.number(Setting.VOLUME_ML) * bench.medium().solvent().heatJPerMlK();
    double bathMl = bench.number(Setting.JACKET_ML) + thermostat.number(Setting.BATH_ML);
    Limits bath = thermostat.bathLimits(limits);
    double powerW = thermostat.number(up ? Setting.HEATER_W : Setting.COOLING_W);
    double jacketW =
        bench.number(Setting.TRANSFER_W_PER_K) * (up ? bath.max() - toC : toC - bath.min());
    String moves = up ? "heat" : "cool";
    slowerThan(
        kelvinPerMin,
        60 * (powerW + helpW) / (vesselJPerK + bathMl * Solvent.WATER.heatJPerMlK()),
        thermostat.name() + " can " + moves + " this bench");
    slowerThan(
        kelvinPerMin,
        60 * (jacketW + helpW) / vesselJPerK,
        "a bath inside its limits can " + moves + " the vessel near " + RecipeFormat.celsius(toC));
    slowerThan(kelvinPerMin, limits.maxRatePerMin(), "the envelope allows");
  }

  private static void slowerThan(double asked, double most, String limit) {
    if (asked > most) {
      throw new BadInput(
          RecipeFormat.rate(asked)
              + " is faster than "
              + limit
              + ": at most "
              + Text.number(Math.max(0, most), 2)
              + " °C/min");
    }
  }

  private void allowed(Target target) {
    try {
      target.check(bench);
    } catch (IllegalArgumentException refused) {
      throw new BadInput(String.valueOf(refused.getMessage()).replaceFirst("^target: ", ""));
    }
  }

  private void clearOfGuard(Quantity quantity, double value, Setting guard) {
    Limits limits = bench.limits(quantity);
    double margin = bench.number(guard);
    if (value < limits.min() + margin || value > limits.max() - margin) {
      throw new BadInput(
          Text.number(value, 5)
              + " is too near the edge of envelope."
              + quantity.key()
              + ": the interlock keeps "
              + Numbers.plain(margin)
              + " inside it (safety."
              + guard.key()
              + ")");
    }
  }
}
