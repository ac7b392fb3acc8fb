package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import org.jspecify.annotations.Nullable;

/**
 * A circulating bath, or a hotplate, whose plate is the bath and the vessel's jacket in one. Its
 * controller trusts its own sensor, so that sensor's faults steer it.
 */
public final class ThermostatModel extends DeviceModel {
  public static final Limits RANGE_C = Limits.of(-30, 200);

  private static final double BOOT_S = 3;
  private static final double WATER_BOILS_C = 100;
  private static final double COMPRESSOR_WAIT_S = 200;
  private static final double SENSOR_LAG_S = 1;
  private static final double JACKET_FLUSH_S = 1;
  private static final double LOSS_W_PER_K_PER_ML = 2.0 / 3000;
  private static final double PLATE_LOSS_W_PER_K = 0.8;
  private static final double HEATER_DRIFT = 0.05;

  // The proportional term alone would close an error in 6 s, at any size of bath.
  private static final double RESPONSE_S = 6;
  private static final double INTEGRAL_S = 60;

  private final MeasurementModel sensor;
  private final BoundedDrift heaterDrift;
  private final HeatPath hoses = new HeatPath();
  private final double capacity;
  private final double gain;
  private final double loss;
  private final double heaterWatts;
  private final double coolingWatts;

  private final boolean plate;
  private final Limits rangeC;

  /** Where its heater is cut off, whatever its controller does. */
  private final double cutoutC;

  private final double boilsC;

  private @Nullable StirrerModel hotplate;
  private double bathC;
  private double setpointC;
  private boolean running;
  private double integralWatts;
  private double watts;
  private long coolsFrom;
  private double bias = 1;
  private boolean stuckOn;
  private double fallbackC = Double.NaN;

  ThermostatModel(Device device, PlantContext around, Noise noise) {
    super(device, around, noise, BOOT_S);
    plate = device.isHotplate();
    rangeC = plate ? InstrumentTraits.plateRange(device) : RANGE_C;
    capacity =
        plate ? vessel.jacketCapacity : device.number(Setting.BATH_ML) * Vessel.WATER_J_PER_ML_K;
    cutoutC = Math.min(device.number(Setting.CUTOUT_C), rangeC.max());
    // A bath that is meant to pass 100 °C holds oil.
    double hottestC = device.bathLimits(around.bench().limits(Quantity.TEMPERATURE)).max();
    boilsC = Double.isFinite(hottestC) && hottestC > WATER_BOILS_C ? RANGE_C.max() : WATER_BOILS_C;
    gain = capacity / RESPONSE_S;
    loss = plate ? PLATE_LOSS_W_PER_K : device.number(Setting.BATH_ML) * LOSS_W_PER_K_PER_ML;
    heaterWatts = device.number(Setting.HEATER_W);
    coolingWatts = plate ? 0 : device.number(Setting.COOLING_W);
    heaterDrift = new BoundedDrift(HEATER_DRIFT, around.options(), noise);
    double startC = around.options().plant().start().bathC();
    bathC = Double.isNaN(startC) ? vessel.roomC() : startC;
    if (plate && !Double.isNaN(startC)) {
      vessel.heatJacket((startC - vessel.jacketC()) * capacity);
    }
    setpointC = plate ? 0 : bathC;
    sensor = new MeasurementModel(device, Quantity.BATH, bathC, SENSOR_LAG_S, around, noise);
    channels.add(sensor);
  }

  void standOn(StirrerModel unit) {
    hotplate = unit;
  }

  /** The unit whose plate it is; null for a bath. */
  public @Nullable StirrerModel hotplate() {
    return hotplate;
  }

  /** Ignores a value outside its range, which for a bath is {@link #RANGE_C}. */
  public void setSetpoint(double celsius) {
    if (rangeC.contains(celsius) && celsius != setpointC) {
      timeline.cut();
      setpointC = celsius;
    }
  }

  public double setpoint() {
    return setpointC;
  }

  public void start() {
    if (!running() && powered()) {
      timeline.cut();
      running = true;
    }
  }

  public void stop() {
    if (running()) {
      timeline.cut();
      halt();
    }
  }

  /** What it reports, which a heater that is stuck on belies. */
  public boolean running() {
    timeline.sync();
    return running;
  }

  /** From -100 for full cooling to 100 for full heating. */
  public double powerPercent() {
    timeline.sync();
    return watts == 0 ? 0 : Math.min(100, 100 * watts / (watts > 0 ? heaterWatts : coolingWatts));
  }

  boolean circulating() {
    return running || (stuckOn && powered());
  }

  boolean heating() {
    return circulating() && watts > 0;
  }

  /** Whether the bath has stopped moving, at its setpoint or at the end of its range. */
  boolean steady() {
    double shortC = setpointC - sensor.sensed();
    if (plate) {
      return stuckOn ? bathC >= cutoutC : shortC < 0.05;
    }
    return bathC >= Math.min(boilsC, cutoutC) || (!stuckOn && Math.abs(shortC) < 0.05);
  }

  /** The true temperature, at the last look at the plant. */
  public double bathC() {
    return bathC;
  }

  @Override
  void step(double seconds) {
    if (plate) {
      stepPlate(seconds);
      return;
    }
    double joules = (vessel.roomC() - bathC) * loss * seconds;
    watts = 0;
    if (circulating()) {
      drive(seconds);
      double flow = vessel.jacketCapacity * (seconds / JACKET_FLUSH_S);
      double sent =
          (bathC - vessel.jacketC()) * hoses.joulesPerKelvin(flow, capacity, vessel.jacketCapacity);
      vessel.heatJacket(sent);
      joules += watts * seconds - sent;
    }
    double next = bathC + joules * (1 / capacity);
    next = next > boilsC ? boilsC : next < RANGE_C.min() ? RANGE_C.min() : next;
    sensor.follow((bathC + next) / 2, seconds);
    bathC = next;
  }

  /** Nothing circulates, so a stop parts nothing from the vessel. Its safety circuit caps it. */
  private void stepPlate(double seconds) {
    double before = vessel.jacketC();
    watts = 0;
    if (circulating()) {
      drive(seconds);
    }
    vessel.heatJacket((watts + (vessel.roomC() - before) * loss) * seconds);
    bathC = vessel.jacketC();
    sensor.follow((before + bathC) / 2, seconds);
  }

  private void drive(double seconds) {
    watts = stuckOn ? heaterWatts : control(seconds);
    if (watts > 0) {
      watts *= bias * (1 + heaterDrift.value());
    }
    if (watts > 0 && bathC >= cutoutC) {
      watts = 0;
    }
    vessel.meter(Math.abs(watts) * seconds);
  }

  /** A hotplate has one watchdog for its heater and its motor. */
  @Override
  public void feedWatchdog(double seconds) {
    if (hotplate == null) {
      super.feedWatchdog(seconds);
    } else {
      hotplate.obey(new Command.FeedWatchdog(seconds));
    }
  }

  /** Sets the setpoint that it takes when its watchdog runs out; with NaN it goes off then. */
  public void setFallback(double celsius) {
    timeline.sync();
    fallbackC = celsius;
    if (hotplate != null) {
      hotplate.setFallbackPlate(Double.isNaN(celsius) ? 0 : celsius);
    }
  }

  @Override
  void lapse() {
    if (!Double.isNaN(fallbackC)) {
      if (running()) {
        setSetpoint(fallbackC);
      }
      return;
    }
    if (running()) {
      warn("its watchdog ran out");
    }
    stop();
  }

  private double control(double seconds) {
    double error = setpointC - sensor.sensed();
    if (Double.isNaN(error)) {
      // A sensor that the unit knows to be broken is an alarm, which shuts it down.
      halt();
      return 0;
    }
    double wanted = gain * error + integralWatts;
    double least = timeline.now() > coolsFrom ? -coolingWatts : 0;
    if (wanted > heaterWatts) {
      return heaterWatts;
    }
    if (wanted < least) {
      return least;
    }
    integralWatts += gain * error * seconds * (1 / INTEGRAL_S);
    return wanted;
  }

  private void halt() {
    running = false;
    integralWatts = 0;
  }

  @Override
  double report(Quantity quantity) {
    if (quantity.equals(Quantity.BATH)) {
      return sensor.read();
    } else if (quantity.equals(Quantity.SETPOINT)) {
      return setpointC;
    }
    return quantity.equals(Quantity.ON)
        ? (running && !(plate && setpointC == 0) ? 1 : 0)
        : super.report(quantity);
  }

  @Override
  public Outcome obey(Command command) {
    if (command instanceof Command.SetTemperature set && rangeC.contains(set.celsius())) {
      setSetpoint(set.celsius());
      setFallback(device().fallbackC().orElse(Double.NaN));
      start();
    } else if (command instanceof Command.Stop) {
      stop();
      setFallback(Double.NaN);
      if (plate) {
        setSetpoint(0);
      }
    } else {
      return obeyAsAny(command);
    }
    return new Outcome.Confirmed();
  }

  @Override
  void forget() {
    halt();
    fallbackC = Double.NaN;
    if (plate) {
      setpointC = 0;
    }
    coolsFrom = timeline.now() + Clock.toNanos(COMPRESSOR_WAIT_S);
  }

  @Override
  void failOutput(Fault fault) {
    if (fault.kind() == FaultKind.BIAS) {
      bias = 1 + fault.sizeOrUsual();
    } else {
      stuckOn = true;
    }
  }

  @Override
  void drift(double seconds) {
    super.drift(seconds);
    heaterDrift.advance(seconds);
  }

  @Override
  boolean idle() {
    return !circulating();
  }

  @Override
  void copyFrom(DeviceModel model) {
    super.copyFrom(model);
    ThermostatModel other = (ThermostatModel) model;
    heaterDrift.copyFrom(other.heaterDrift);
    bathC = other.bathC;
    setpointC = other.setpointC;
    running = other.running;
    integralWatts = other.integralWatts;
    watts = other.watts;
    coolsFrom = other.coolsFrom;
    bias = other.bias;
    stuckOn = other.stuckOn;
    fallbackC = other.fallbackC;
  }

  @Override
  void mend() {
    super.mend();
    bias = 1;
    stuckOn = false;
  }
}
