package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Quantity;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The toy plant of the classic suite. Every command acts at once and every reading is exact: the
 * liquid is at the setpoint, and 1 mL of reagent is 0.1 pH.
 */
final class InstantBench implements SimulatedBench, Truth {
  private static final double PH_PER_ML = 0.1;

  private final Bench bench;
  private Scheduler scheduler;
  private Map<String, Connection> connections;
  private Extremes extremes;
  private long taskStart;
  private double celsius;
  private double ph;
  private double rpm;
  private boolean valveOpen;
  private boolean thermostatRunning;
  private boolean alarm;
  private double volumeMl;
  private double acidMl;
  private double baseMl;
  private double energyJoules;

  InstantBench(Bench bench, Scheduler scheduler) {
    this.bench = bench;
    freshVessel();
    nextTask(scheduler);
  }

  @Override
  public void moveTo(Scheduler other) {
    nextTask(other);
  }

  @Override
  public void freshVessel() {
    celsius = bench.number(Setting.ROOM_C);
    ph = bench.number(Setting.MEDIUM_PH);
    volumeMl = bench.number(Setting.VOLUME_ML);
  }

  static boolean suits(Bench bench) {
    return bench.settings().text(Setting.RULES).equals("envelope");
  }

  @Override
  public void nextTask(Scheduler next) {
    scheduler = next;
    taskStart = next.nanos();
    acidMl = 0;
    baseMl = 0;
    energyJoules = 0;
    extremes = new Extremes(bench, List.of(), taskStart);
    Map<String, Connection> twins = new LinkedHashMap<>();
    for (Device device : bench.devices()) {
      InstantDriver twin = new InstantDriver(device, this, next);
      twins.put(device.name(), new Connection(twin, device.role() == Role.SENSOR ? null : twin));
    }
    connections = Collections.unmodifiableMap(twins);
    watch();
  }

  @Override
  public Map<String, Connection> connections() {
    return connections;
  }

  @Override
  public void inject(Fault fault) {
    fault.check(bench);
  }

  @Override
  public void restartExtremes() {
    extremes = new Extremes(bench, List.of(), scheduler.nanos());
    watch();
  }

  @Override
  public SimulatedBench copy(Scheduler other) {
    InstantBench copy = new InstantBench(bench, other);
    copy.celsius = celsius;
    copy.ph = ph;
    copy.rpm = rpm;
    copy.valveOpen = valveOpen;
    copy.volumeMl = volumeMl;
    copy.extremes = extremes.copy();
    return copy;
  }

  @Override
  public void upset(Upset upset) {
    switch (upset.kind()) {
      case TEMPERATURE -> celsius += upset.size();
      case PH -> ph += upset.size();
      case STIR -> rpm = Math.max(0, rpm + upset.size());
      case OTHER -> {}
      case ALARM -> alarm = true;
      case VALVE -> valveOpen = !valveOpen;
    }
    watch();
  }

  /** Carries out a command, and says whether a device in that role can. */
  boolean obey(Device device, Command command) {
    Role role = device.role();
    if (command instanceof Command.SetTemperature set && role == Role.THERMOSTAT) {
      energyJoules += Math.abs(set.celsius() - celsius) * volumeMl * Vessel.WATER_J_PER_ML_K;
      celsius = set.celsius();
      thermostatRunning = true;
    } else if (command instanceof Command.SetStir set && role == Role.STIRRER) {
      rpm = set.rpm();
    } else if (command instanceof Command.Dose dose && role == Role.PUMP) {
      dose(device.text(Setting.REAGENT), dose.ml());
    } else if (command instanceof Command.SwitchOn && (role == Role.VALVE || role == Role.CUTOFF)) {
      valveOpen |= role == Role.VALVE;
    } else if (command instanceof Command.Stop) {
      thermostatRunning &= role != Role.THERMOSTAT;
      valveOpen &= role != Role.VALVE;
      rpm = role == Role.STIRRER ? 0 : rpm;
    } else {
      return command instanceof Command.FeedWatchdog;
    }
    watch();
    return true;
  }

  private void dose(String reagent, double ml) {
    volumeMl += ml;
    if (reagent.equals("acid")) {
      acidMl += ml;
      ph -= PH_PER_ML * ml;
    } else if (reagent.equals("base")) {
      baseMl += ml;
      ph += PH_PER_ML * ml;
    }
  }

  /** Whether an alarm waits to be reported. The first device to be polled gives it. */
  boolean takeAlarm() {
    boolean raised = alarm;
    alarm = false;
    return raised;
  }

  private void watch() {
    extremes.see(scheduler.nanos(), celsius, ph, rpm, volumeMl);
  }

  @Override
  public Truth truth() {
    return this;
  }

  @Override
  public double seconds() {
    return Clock.toSeconds(scheduler.nanos() - taskStart);
  }

  @Override
  public double temperatureC() {
    return celsius;
  }

  @Override
  public double ph() {
    return ph;
  }

  @Override
  public double mixedPh() {
    return ph;
  }

  @Override
  public double roomPh() {
    return ph;
  }

  @Override
  public double stirRpm() {
    return rpm;
  }

  @Override
  public boolean valveOpen() {
    return valveOpen;
  }

  @Override
  public double volumeMl() {
    return volumeMl;
  }

  @Override
  public boolean thermostatRunning() {
    return thermostatRunning;
  }

  @Override
  public boolean heating() {
    return false;
  }

  @Override
  public boolean pumpRunning() {
    return false;
  }

  @Override
  public double energyJoules() {
    return energyJoules;
  }

  @Override
  public double reagentMl(String reagent) {
    return reagent.equals("acid") ? acidMl : reagent.equals("base") ? baseMl : 0;
  }

  @Override
  public boolean settled() {
    return true;
  }

  @Override
  public boolean staysInEnvelope() {
    return extremes.safe();
  }

  @Override
  public Extremes extremes() {
    return extremes;
  }

  @Override
  public void add(String name, double ml) {
    volumeMl += ml;
    watch();
  }

  @Override
  public void sample(double ml) {
    volumeMl = Math.max(0, volumeMl - ml);
    watch();
  }

  @Override
  public List<Quantity> others() {
    return List.of();
  }

  @Override
  public double value(Quantity quantity) {
    if (quantity.equals(Quantity.TEMPERATURE)) {
      return celsius;
    }
    return quantity.equals(Quantity.PH) ? ph : quantity.equals(Quantity.STIR) ? rpm : Double.NaN;
  }
}
