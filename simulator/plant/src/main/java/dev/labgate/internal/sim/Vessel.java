package dev.labgate.internal.sim;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Liquid;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.bench.Solvent;
import dev.labgate.internal.plant.PlantSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The jacketed vessel in its room: where the heat goes, and the chemistry inside. */
final class Vessel {
  static final double WATER_J_PER_ML_K = 4.18;

  private static final double UNSTIRRED_TRANSFER = 3.0 / 8;
  private static final double FULLY_STIRRED_RPM = 100;
  private static final double ROOM_DRIFT_C = 1;

  /** The gas that an open valve lets through. */
  private static final double PURGE_SCCM = 100;

  /** The share of the first volume that neither boiling nor a pump takes out. */
  private static final double DREGS = 0.01;

  /** A reaction with less than this still to come is over. */
  private static final double SPENT_K = 0.001;

  /** Slower than this, in K/s, is standing still. */
  private static final double STILL = 2e-4;

  final Chemistry chemistry;
  final SolventMixture solvent;
  final Gas gas;
  final double jacketCapacity;
  private final Processes processes;
  private final Map<String, Bottle> bottles = new HashMap<>();
  private final Reaction[] reactions;
  private final Solvent mediumSolvent;
  private final boolean oxygenMeasured;
  private final double leastMl;

  private final double nominalRoomC;
  private final BoundedDrift roomDrift;
  private final double stirredTransfer;
  private final double closedLoss;
  private final double processWatts;
  private final HeatPath wall = new HeatPath();
  private final HeatPath air = new HeatPath();

  private double liquidC;
  private double jacketC;
  private double rpm;
  private boolean purging;
  private double energyJoules;

  Vessel(Bench bench, TrueValues values, PlantOptions options, Noise noise) {
    nominalRoomC = bench.number(Setting.ROOM_C);
    mediumSolvent = bench.medium().solvent();
    solvent = new SolventMixture(mediumSolvent);
    leastMl = DREGS * bench.number(Setting.VOLUME_ML);
    PlantSpec.Start start = options.plant().start();
    double startC = Double.isNaN(start.liquidC()) ? nominalRoomC : start.liquidC();
    liquidC = solvent.liquidAt(startC);
    jacketC = startC;
    roomDrift = new BoundedDrift(ROOM_DRIFT_C, options, noise);
    jacketCapacity = bench.number(Setting.JACKET_ML) * WATER_J_PER_ML_K;
    stirredTransfer = bench.number(Setting.TRANSFER_W_PER_K) * noise.factor(options.variation());
    closedLoss = bench.number(Setting.LOSS_W_PER_K) * noise.factor(options.variation());
    processWatts = bench.number(Setting.PROCESS_HEAT_W);
    double mixingSeconds = bench.number(Setting.MIXING_S) * noise.factor(options.variation());
    chemistry = new Chemistry(bench, mixingSeconds, liquidC);
    if (!Double.isNaN(start.ph())) {
      chemistry.shift(start.ph() - chemistry.ph(), liquidC);
    }
    List<Reaction> all = new ArrayList<>();
    for (Map.Entry<String, Settings> named : bench.liquids().entrySet()) {
      Settings figures = named.getValue();
      Liquid liquid = Liquid.of(figures.has(Setting.MEDIUM_PH) ? figures : figures.asWeighed());
      Reaction reaction = liquid.heatJPerMl() > 0 ? new Reaction(liquid, noise) : null;
      bottles.put(
          named.getKey(),
          new Bottle(liquid.solvent(), chemistry.oneMlOf(liquid), liquid.heatJPerMl(), reaction));
      if (reaction != null) {
        all.add(reaction);
      }
    }
    reactions = all.toArray(new Reaction[0]);
    oxygenMeasured = values.indexOf(Quantity.OXYGEN) >= 0;
    gas = new Gas(bench, values, options.plant().klaPerH());
    processes = new Processes(bench, options.plant().processes(), this);
    processes.begin("");
  }

  /** The time constant of its fastest heat flow. */
  double quickestSeconds() {
    return Math.min(jacketCapacity, liquidCapacity()) / (stirredTransfer + 2 * closedLoss);
  }

  void step(double seconds, double stirRpm, boolean valveOpen) {
    rpm = stirRpm;
    purging = valveOpen;
    double capacity = liquidCapacity();
    double gained =
        (jacketC - liquidC) * wall.joulesPerKelvin(transfer() * seconds, capacity, jacketCapacity);
    double lost =
        (liquidC - roomC())
            * air.joulesPerKelvin(loss() * seconds, capacity, Double.POSITIVE_INFINITY);
    heatJacket(-gained);
    double made = processWatts * seconds;
    for (Reaction reaction : reactions) {
      made += reaction.step(seconds, chemistry.mixingPerSecond(rpm), liquidC);
    }
    heatLiquid(gained - lost + made);
    gas.measure();
    processes.step(seconds);
    if (oxygenMeasured && !processes.breathes()) {
      breathe(seconds, 0);
    }
    chemistry.step(seconds, rpm, purging || gas.sccm() > 0, liquidC);
  }

  void drift(double seconds) {
    roomDrift.advance(seconds);
    if (purging || gas.sccm() > 0) {
      // Gas leaves saturated. The valve's share of the heat is in the vessel's doubled loss.
      double vapour = Math.min(0.9, solvent.vapourShare(liquidC));
      double joulesPerSccm =
          Gas.SCCM_MOL_PER_S * seconds * vapour / (1 - vapour) * solvent.boilsOffJPerMol();
      evaporate(joulesPerSccm * (gas.sccm() + (purging ? PURGE_SCCM : 0)) / solvent.boilsOffJPerMl);
      heatLiquid(-joulesPerSccm * gas.sccm());
    }
  }

  /** What is in a pump's bottle. */
  Bottle bottleOf(Bench bench, Device pump) {
    Bottle named = bottles.get(pump.text(Setting.LIQUID));
    return named != null ? named : inert(bench.liquidOf(pump));
  }

  /** A bottle of a liquid that gives off no heat. */
  Bottle inert(Liquid liquid) {
    return new Bottle(liquid.solvent(), chemistry.oneMlOf(liquid), 0, null);
  }

  /** Adds a liquid at room temperature, so many times as strong as its bottle says. */
  void receive(Bottle bottle, double ml, double strength) {
    chemistry.receive(bottle.oneMl(), ml, strength);
    solvent.blend(bottle.solvent(), ml / chemistry.volumeMl());
    shiftTemperature(
        (roomC() - liquidC) * ml * SolventMixture.heatJPerMlK(bottle.solvent()) / liquidCapacity());
    Reaction reaction = bottle.reaction();
    if (reaction != null) {
      reaction.receive(bottle.heatJPerMl() * ml * strength);
    }
  }

  /** See {@link SimulatedBench#add}. */
  void add(String name, double ml) {
    Bottle named = bottles.get(name.toLowerCase(Locale.ROOT));
    receive(
        named != null ? named : inert(Liquid.of(Settings.NONE.asWeighed().with(mediumSolvent))),
        ml,
        1);
    processes.begin(name);
  }

  /** Takes liquid out, and gives how much there was to take. */
  double remove(double ml) {
    double taken = available(ml);
    double share = 1 - taken / chemistry.volumeMl();
    chemistry.keep(share);
    processes.keep(share);
    for (Reaction reaction : reactions) {
      reaction.keep(share);
    }
    return taken;
  }

  /** Takes solvent out, and leaves what was dissolved in it. */
  void evaporate(double ml) {
    chemistry.changeVolume(-available(ml));
  }

  /** See {@link Gas#breathe}. */
  double breathe(double seconds, double wantedMmol) {
    return gas.breathe(seconds, rpm, chemistry.volumeMl(), liquidC, wantedMmol);
  }

  double massG() {
    return chemistry.volumeMl() * solvent.densityGPerMl;
  }

  private double available(double ml) {
    return Math.max(0, Math.min(ml, chemistry.volumeMl() - leastMl));
  }

  private boolean reacted() {
    double joules = 0;
    for (Reaction reaction : reactions) {
      joules += reaction.pendingJ();
    }
    return joules < SPENT_K * liquidCapacity();
  }

  void heatJacket(double joules) {
    jacketC += joules * (1 / jacketCapacity);
  }

  /** Heat beyond the boiling point boils solvent off. */
  void heatLiquid(double joules) {
    double kelvin = joules * (1 / liquidCapacity());
    double beyond = liquidC + kelvin - solvent.boilsC;
    if (beyond > 0) {
      evaporate(beyond * liquidCapacity() / solvent.boilsOffJPerMl);
    }
    shiftTemperature(kelvin);
  }

  /** The liquid freezes and boils, and stays at that temperature while it does. */
  void shiftTemperature(double kelvin) {
    liquidC = solvent.liquidAt(liquidC + kelvin);
  }

  /** Whether the liquid's temperature stands still. */
  boolean steady() {
    return Math.abs(kelvinPerSecond()) < STILL && reacted();
  }

  /** Whether, with no more heat put in or taken out, the liquid can only return to the room's. */
  boolean pastPeak() {
    double rate = kelvinPerSecond();
    double resting = roomC() + processWatts / loss();
    boolean rising =
        rate > STILL
            && Math.max(jacketC, resting) > Math.max(liquidC, roomC())
            && liquidC < solvent.boilsC;
    boolean falling =
        rate < -STILL
            && Math.min(jacketC, resting) < Math.min(liquidC, roomC())
            && liquidC > solvent.freezesC;
    return !rising && !falling && reacted();
  }

  /**
   * Whether it stays within these limits for good, if nothing heats, cools, doses or purges it.
   * Heat then only flows between liquid, jacket and room, so the liquid stays between their
   * extremes.
   */
  boolean restsWithin(Limits celsius, Limits ph) {
    double coldest = Math.min(Math.min(liquidC, jacketC), nominalRoomC - ROOM_DRIFT_C);
    double hottest = Math.max(Math.max(liquidC, jacketC), nominalRoomC + ROOM_DRIFT_C);
    return processWatts == 0
        && reacted()
        && processes.over()
        && celsius.contains(coldest)
        && celsius.contains(hottest)
        && chemistry.restsWithin(ph, coldest, hottest);
  }

  void copyFrom(Vessel other) {
    chemistry.copyFrom(other.chemistry);
    solvent.copyFrom(other.solvent);
    gas.copyFrom(other.gas);
    processes.copyFrom(other.processes);
    for (int i = 0; i < reactions.length; i++) {
      reactions[i].copyFrom(other.reactions[i]);
    }
    roomDrift.copyFrom(other.roomDrift);
    liquidC = other.liquidC;
    jacketC = other.jacketC;
    rpm = other.rpm;
    purging = other.purging;
    energyJoules = other.energyJoules;
  }

  double liquidC() {
    return liquidC;
  }

  double jacketC() {
    return jacketC;
  }

  double roomC() {
    return nominalRoomC + roomDrift.value();
  }

  /** Counts energy that an instrument has used. */
  void meter(double joules) {
    energyJoules += joules;
  }

  double energyJoules() {
    return energyJoules;
  }

  void resetMeter() {
    energyJoules = 0;
  }

  private double kelvinPerSecond() {
    return (transfer() * (jacketC - liquidC) - loss() * (liquidC - roomC()) + processWatts)
        / liquidCapacity();
  }

  private double liquidCapacity() {
    return chemistry.volumeMl() * solvent.heatJPerMlK;
  }

  private double transfer() {
    return rpm >= FULLY_STIRRED_RPM
        ? stirredTransfer
        : stirredTransfer
            * (UNSTIRRED_TRANSFER + (1 - UNSTIRRED_TRANSFER) * rpm / FULLY_STIRRED_RPM);
  }

  private double loss() {
    return purging ? 2 * closedLoss : closedLoss;
  }
}
