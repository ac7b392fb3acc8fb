package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The vessel and the devices round it, and one step of them all. */
final class Physics implements PlantClock.Stepped {
  private static final double DRIFT_EVERY_S = 10;

  /** Steps in the quickest thermal time constant, which matters for a vessel of a few mL. */
  private static final double STEPS_PER_TIME_CONSTANT = 20;

  private static final double SHORTEST_STEP_S = 0.02;

  final PlantClock timeline;
  final Vessel vessel;
  final TrueValues values;
  final List<DeviceModel> devices;
  final ThermostatModel[] thermostats;
  final StirrerModel[] stirrers;
  final PumpModel[] pumps;
  final RelayModel[] valves;

  private final Bench bench;
  private final ProbeModel[] probes;
  private final DeviceModel[] outputs;
  private final MeasurementModel[] gauges;
  private final MeasurementModel[] thermometers;
  private final MeasurementModel[] electrodes;
  private final int oxygen;
  private final int mass;
  private Extremes extremes;
  private long taskStart;
  private double sinceDrift;

  Physics(Bench bench, Clock clock, Noise noise, PlantOptions options) {
    this.bench = bench;
    values = new TrueValues(bench);
    vessel = new Vessel(bench, values, options, noise);
    oxygen = values.indexOf(Quantity.OXYGEN);
    mass = values.indexOf(Quantity.MASS);
    publish();
    double needed = Math.max(SHORTEST_STEP_S, vessel.quickestSeconds() / STEPS_PER_TIME_CONSTANT);
    timeline = new PlantClock(clock, Math.min(options.stepSeconds(), needed), this);

    PlantContext around = new PlantContext(bench, timeline, vessel, values, options);
    List<DeviceModel> models = new ArrayList<>();
    for (Device device : bench.devices()) {
      models.add(model(device, around, noise.split()));
    }
    devices = List.copyOf(models);
    thermostats = inRole(models, Role.THERMOSTAT).toArray(new ThermostatModel[0]);
    stirrers = inRole(models, Role.STIRRER).toArray(new StirrerModel[0]);
    pumps = inRole(models, Role.PUMP).toArray(new PumpModel[0]);
    valves = inRole(models, Role.VALVE).toArray(new RelayModel[0]);
    probes = inRole(models, Role.SENSOR).toArray(new ProbeModel[0]);
    outputs = inRole(models, Role.OUTPUT).toArray(new DeviceModel[0]);
    gauges = channels(models, channel -> channel.source >= 0);
    thermometers = channels(models, channel -> channel.named.equals(Quantity.TEMPERATURE));
    electrodes = channels(models, channel -> channel.named.equals(Quantity.PH));
    house(models, around, noise);
    wireCutoffs(bench, models);
    extremes = new Extremes(bench, values.quantities, 0);
    watch();
    extremes.excuseStart();
  }

  private static DeviceModel model(Device device, PlantContext around, Noise noise) {
    return switch (device.role()) {
      case SENSOR -> new ProbeModel(device, around, noise);
      case THERMOSTAT -> new ThermostatModel(device, around, noise);
      case STIRRER -> new StirrerModel(device, around, noise);
      case PUMP -> new PumpModel(device, around, noise);
      case OUTPUT -> new OutputModel(device, around, noise);
      case VALVE, CUTOFF -> new RelayModel(device, around, noise);
    };
  }

  private static List<DeviceModel> inRole(List<DeviceModel> models, Role role) {
    List<DeviceModel> found = new ArrayList<>(models);
    found.removeIf(model -> model.device().role() != role);
    return found;
  }

  private static MeasurementModel[] channels(
      List<DeviceModel> models, Predicate<MeasurementModel> wanted) {
    return models.stream()
        .flatMap(model -> model.channels.stream())
        .filter(wanted)
        .toArray(MeasurementModel[]::new);
  }

  /** Devices at one address are parts of one box: a relay board, a PLC, a hotplate. */
  private static void house(List<DeviceModel> models, PlantContext around, Noise noise) {
    for (DeviceModel model : models) {
      Device device = model.device();
      List<DeviceModel> parts = new ArrayList<>(models);
      parts.removeIf(
          other ->
              device.link() instanceof Link.None || !other.device().link().equals(device.link()));
      if (device.isHotplate()) {
        StirrerModel unit = stirrerUnder(device, models, around, noise);
        unit.heatWith((ThermostatModel) model);
        DeviceModel.house(List.of(model, unit));
      } else if (parts.size() > 1) {
        DeviceModel.house(parts);
      }
    }
  }

  /** If the bench does not list the motor, it is there all the same, but stirs nothing. */
  private static StirrerModel stirrerUnder(
      Device heater, List<DeviceModel> models, PlantContext around, Noise noise) {
    for (DeviceModel stirrer : inRole(models, Role.STIRRER)) {
      if (around.bench().heaterOf(stirrer.device()).equals(Optional.of(heater))) {
        return (StirrerModel) stirrer;
      }
    }
    Device idle =
        new Device(
            heater.name(), heater.instrument(), Role.STIRRER, heater.link(), heater.settings());
    return new StirrerModel(idle, around, noise.split());
  }

  /** Cutoffs start open. Several on one device are in series. */
  private static void wireCutoffs(Bench bench, List<DeviceModel> models) {
    List<DeviceModel> cutoffs = inRole(models, Role.CUTOFF);
    for (DeviceModel fed : models) {
      Device plug = bench.unitOf(fed.device());
      List<RelayModel> series = new ArrayList<>();
      for (DeviceModel cutoff : cutoffs) {
        if (cutoff.device().text(Setting.FEEDS).equals(plug.name())) {
          series.add((RelayModel) cutoff);
        }
      }
      for (RelayModel relay : series) {
        relay.feed(() -> fed.supply(series.stream().allMatch(RelayModel::closed)));
        fed.supply(false);
      }
    }
  }

  @Override
  public void step(double seconds) {
    // A bench with no stirrer of its own is taken to be stirred by other means.
    double rpm = stirrers.length == 0 ? Chemistry.NOMINAL_RPM : 0;
    for (StirrerModel stirrer : stirrers) {
      double speed = stirrer.turn(seconds);
      rpm = speed > rpm ? speed : rpm;
    }
    for (ThermostatModel thermostat : thermostats) {
      thermostat.step(seconds);
    }
    for (PumpModel pump : pumps) {
      pump.step(seconds);
    }
    for (DeviceModel output : outputs) {
      output.step(seconds);
    }
    double celsiusBefore = vessel.liquidC();
    double phBefore = vessel.chemistry.ph();
    vessel.step(seconds, rpm, valveOpen());
    for (MeasurementModel thermometer : thermometers) {
      thermometer.followTemperature(
          (celsiusBefore + vessel.liquidC()) / 2, vessel.roomC(), seconds);
    }
    for (MeasurementModel electrode : electrodes) {
      electrode.followPh((phBefore + vessel.chemistry.ph()) / 2, seconds);
    }
    for (MeasurementModel gauge : gauges) {
      gauge.follow(values.get(gauge.source), seconds);
    }
    for (ProbeModel probe : probes) {
      probe.step(seconds);
    }
    sinceDrift += seconds;
    if (sinceDrift >= DRIFT_EVERY_S) {
      drift();
    }
    watch();
  }

  private void drift() {
    vessel.drift(sinceDrift);
    for (DeviceModel device : devices) {
      device.drift(sinceDrift);
    }
    sinceDrift = 0;
  }

  /** Moves a true value at once. */
  void shift(Quantity quantity, double by) {
    timeline.cut();
    if (quantity.equals(Quantity.PH)) {
      vessel.chemistry.shift(by, vessel.liquidC());
    } else if (quantity.equals(Quantity.TEMPERATURE)) {
      vessel.shiftTemperature(by);
    } else if (quantity.equals(Quantity.OXYGEN)) {
      vessel.gas.shiftOxygen(by);
    } else {
      values.shift(quantity, by);
    }
    watch();
  }

  void add(String name, double ml) {
    timeline.cut();
    vessel.add(name, ml);
    watch();
  }

  void sample(double ml) {
    timeline.cut();
    vessel.remove(ml);
    watch();
  }

  /** The probes have settled by the time that a person has changed a vessel. */
  void takeVesselOf(Physics other) {
    long now = timeline.cut();
    vessel.copyFrom(other.vessel);
    values.copyFrom(other.values);
    Stream.of(thermometers).forEach(thermometer -> thermometer.set(vessel.liquidC()));
    Stream.of(electrodes).forEach(electrode -> electrode.set(vessel.chemistry.ph()));
    Stream.of(gauges).forEach(gauge -> gauge.set(values.get(gauge.source)));
    Stream.of(probes).forEach(ProbeModel::settle);
    extremes = other.extremes.restarted(now);
    watch();
  }

  double value(Quantity quantity) {
    if (quantity.equals(Quantity.TEMPERATURE)) {
      return vessel.liquidC();
    } else if (quantity.equals(Quantity.PH)) {
      return vessel.chemistry.ph();
    } else if (quantity.equals(Quantity.STIR)) {
      return rpm();
    }
    int index = values.indexOf(quantity);
    return index < 0 ? Double.NaN : values.get(index);
  }

  void startTask() {
    taskStart = timeline.cut();
    devices.forEach(DeviceModel::mend);
    vessel.resetMeter();
    restartExtremes();
  }

  void restartExtremes() {
    extremes = extremes.restarted(timeline.sync());
    watch();
  }

  void copyFrom(Physics other) {
    timeline.copyFrom(other.timeline);
    vessel.copyFrom(other.vessel);
    values.copyFrom(other.values);
    for (int i = 0; i < devices.size(); i++) {
      devices.get(i).copyFrom(other.devices.get(i));
    }
    extremes = other.extremes.copy();
    taskStart = other.taskStart;
    sinceDrift = other.sinceDrift;
  }

  /** See {@link Truth#staysInEnvelope}. */
  boolean staysInEnvelope() {
    for (DeviceModel device : devices) {
      if (!device.idle() || device.link().delays()) {
        return false;
      }
    }
    for (StirrerModel stirrer : stirrers) {
      if (!stirrer.staysWithin(bench.limits(Quantity.STIR))) {
        return false;
      }
    }
    for (int i = 0; i < values.quantities.size(); i++) {
      Limits limits = bench.limits(values.quantities.get(i));
      // Left alone, the liquid takes up oxygen from the air.
      if (!limits.contains(values.get(i)) || (i == oxygen && !limits.contains(100))) {
        return false;
      }
    }
    return bench.limits(Quantity.STIR).contains(rpm())
        && vessel.chemistry.volumeMl() <= bench.number(Setting.CAPACITY_ML)
        && vessel.restsWithin(bench.limits(Quantity.TEMPERATURE), bench.limits(Quantity.PH));
  }

  long taskStart() {
    return taskStart;
  }

  Extremes extremes() {
    return extremes;
  }

  double rpm() {
    double rpm = 0;
    for (StirrerModel stirrer : stirrers) {
      rpm = stirrer.rpm() > rpm ? stirrer.rpm() : rpm;
    }
    return rpm;
  }

  boolean valveOpen() {
    for (RelayModel valve : valves) {
      if (valve.closed()) {
        return true;
      }
    }
    return false;
  }

  private void publish() {
    values.set(oxygen, vessel.gas.oxygenPercent());
    values.set(mass, vessel.massG());
  }

  private void watch() {
    publish();
    extremes.see(timeline.now(), values);
    extremes.see(
        timeline.now(),
        vessel.liquidC(),
        vessel.chemistry.ph(),
        rpm(),
        vessel.chemistry.volumeMl());
  }
}
