package dev.labgate.internal.sim;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import org.jspecify.annotations.Nullable;

/**
 * A magnetic stirrer with a hotplate, and a watchdog that falls back on two stored setpoints. Where
 * the bench heats with the plate, that is a {@link ThermostatModel}, which this one passes orders
 * to.
 */
public final class StirrerModel extends DeviceModel {
  private static final double BOOT_S = 3;
  private static final double RAMP_RPM_PER_S = 90;
  private static final double LOWEST_KNOB_RPM = 100;
  private static final double PLATE_W = 600;
  private static final double PLATE_J_PER_K = 400;
  private static final double PLATE_TO_ROOM_W_PER_K = 0.8;
  private static final double PLATE_TO_LIQUID_W_PER_K = 1;

  private final MeasurementModel tachometer;
  private final MeasurementModel plateSensor;
  private final Limits rangeRpm;
  private final Limits plateRangeC;
  private @Nullable ThermostatModel heater;

  private double setpointRpm;
  private boolean motorOn;
  private double rpm;
  private double plateSetpointC;
  private boolean heaterOn;
  private double plateAboveRoom;
  private double plateWatts;
  private double fallbackRpm;
  private double fallbackC;
  private double bias = 1;
  private boolean jammed;
  private boolean runaway;
  private boolean decoupled;
  private boolean plateStuckOn;

  StirrerModel(Device device, PlantContext around, Noise noise) {
    super(device, around, noise, BOOT_S);
    rpm = around.options().plant().start().stirRpm();
    setpointRpm = rpm;
    motorOn = rpm > 0;
    tachometer = new MeasurementModel(device, Quantity.STIR, rpm, 0, around, noise);
    plateSensor = new MeasurementModel(device, Quantity.PLATE, vessel.roomC(), 0, around, noise);
    channels.add(tachometer);
    channels.add(plateSensor);
    rangeRpm = Limits.of(0, InstrumentTraits.topRpm(device));
    plateRangeC = InstrumentTraits.plateRange(device);
  }

  void heatWith(ThermostatModel plate) {
    heater = plate;
    plate.standOn(this);
  }

  public Limits rangeRpm() {
    return rangeRpm;
  }

  public Limits plateRangeC() {
    return plateRangeC;
  }

  /** Rounds to a whole number, and ignores a speed outside its range. */
  public void setSpeed(double speedRpm) {
    if (rangeRpm.contains(speedRpm)) {
      timeline.cut();
      setpointRpm = Math.rint(speedRpm);
    }
  }

  public double speedSetpoint() {
    timeline.sync();
    return setpointRpm;
  }

  public void startMotor() {
    timeline.cut();
    motorOn = true;
  }

  public void stopMotor() {
    timeline.cut();
    motorOn = false;
  }

  public boolean motorOn() {
    timeline.sync();
    return motorOn;
  }

  /** Ignores a value that the plate cannot reach. */
  public void setPlateSetpoint(double celsius) {
    if (heater != null) {
      heater.setSetpoint(celsius);
    } else if (plateRangeC.contains(celsius)) {
      timeline.cut();
      plateSetpointC = celsius;
    }
  }

  public double plateSetpoint() {
    timeline.sync();
    return heater == null ? plateSetpointC : heater.setpoint();
  }

  public void startHeater() {
    timeline.cut();
    if (heater == null) {
      heaterOn = true;
    } else {
      heater.start();
    }
  }

  public void stopHeater() {
    timeline.cut();
    heaterOn = false;
    if (heater != null) {
      heater.stop();
    }
  }

  public boolean heaterOn() {
    timeline.sync();
    return heater == null ? heaterOn : heater.running();
  }

  public void setFallbackSpeed(double speedRpm) {
    timeline.sync();
    fallbackRpm = speedRpm;
  }

  public void setFallbackPlate(double celsius) {
    timeline.sync();
    fallbackC = celsius;
  }

  @Override
  void lapse() {
    setSpeed(fallbackRpm);
    setPlateSetpoint(fallbackC);
  }

  void turnKnob(double byRpm) {
    double from = motorOn() ? setpointRpm : 0;
    setSpeed(Math.min(rangeRpm.max(), Math.max(LOWEST_KNOB_RPM, from + byRpm)));
    startMotor();
  }

  /** The speed of the bar in the liquid. */
  double rpm() {
    return decoupled ? 0 : rpm;
  }

  boolean heating() {
    return (heaterOn || plateStuckOn) && plateWatts > 0;
  }

  /** Moves on, and gives the bar's mean speed over the step. */
  double turn(double seconds) {
    if (!idle()) {
      heatPlate(seconds);
    }
    double target = speedAt(setpointRpm);
    if (target == rpm) {
      return rpm();
    }
    double before = rpm;
    double most = RAMP_RPM_PER_S * seconds;
    rpm = Math.abs(target - rpm) <= most ? target : rpm + Math.copySign(most, target - rpm);
    tachometer.set(rpm);
    return decoupled ? 0 : (before + rpm) / 2;
  }

  /**
   * Only the plate's own heat is followed: a cold plate is part of the vessel's loss to the room.
   */
  private void heatPlate(double seconds) {
    double plateC = vessel.roomC() + plateAboveRoom;
    double aimC = plateStuckOn ? plateRangeC.max() : plateSetpointC;
    plateWatts =
        heaterOn || (plateStuckOn && powered())
            ? PLATE_W * Math.max(0, Math.min(1, (aimC - plateC) / 5))
            : 0;
    double toLiquid =
        PLATE_TO_LIQUID_W_PER_K * Math.max(0, Math.min(plateAboveRoom, plateC - vessel.liquidC()));
    plateAboveRoom +=
        (plateWatts - toLiquid - PLATE_TO_ROOM_W_PER_K * plateAboveRoom) * seconds / PLATE_J_PER_K;
    vessel.heatLiquid(toLiquid * seconds);
    vessel.meter(plateWatts * seconds);
  }

  @Override
  double report(Quantity quantity) {
    if (quantity.equals(Quantity.STIR)) {
      return Math.max(0, tachometer.read(rpm, rpm > 0 ? 1 : 0));
    } else if (quantity.equals(Quantity.STIR_SETPOINT)) {
      return setpointRpm;
    } else if (quantity.equals(Quantity.PLATE)) {
      return heater == null
          ? plateSensor.read(vessel.roomC() + plateAboveRoom, 1)
          : heater.report(Quantity.BATH);
    }
    return quantity.equals(Quantity.ON) ? (motorOn ? 1 : 0) : super.report(quantity);
  }

  @Override
  public Outcome obey(Command command) {
    if (command instanceof Command.SetStir set && rangeRpm.contains(set.rpm())) {
      run(set.rpm());
    } else if (command instanceof Command.Stop) {
      run(0);
      stopHeater();
    } else if (command instanceof Command.FeedWatchdog feed) {
      setFallbackSpeed(speedSetpoint());
      feedWatchdog(feed.seconds());
    } else {
      return cannot(command);
    }
    return new Outcome.Confirmed();
  }

  private void run(double speedRpm) {
    setSpeed(speedRpm);
    fallbackRpm = speedRpm;
    motorOn = speedRpm > 0;
  }

  @Override
  void forget() {
    motorOn = false;
    heaterOn = false;
    setpointRpm = 0;
    plateSetpointC = 0;
    fallbackRpm = 0;
    fallbackC = 0;
  }

  @Override
  void failOutput(Fault fault) {
    switch (fault.kind()) {
      case BIAS -> bias = 1 + fault.sizeOrUsual();
      case DECOUPLED -> decoupled = true;
      case PLATE_STUCK_ON -> {
        if (heater == null) {
          plateStuckOn = true;
        } else {
          heater.failOutput(fault);
        }
      }
      case JAMMED -> {
        jammed = true;
        rpm = 0;
        tachometer.set(0);
      }
      default -> {
        runaway = true;
        motorOn = true;
      }
    }
  }

  @Override
  boolean idle() {
    return !heaterOn && !plateStuckOn && plateAboveRoom <= 0;
  }

  /** Whether every speed that it can reach by itself, as when its watchdog runs out, is allowed. */
  boolean staysWithin(Limits limits) {
    return limits.contains(rpm)
        && limits.contains(speedAt(setpointRpm))
        && limits.contains(speedAt(fallbackRpm));
  }

  private double speedAt(double askedRpm) {
    return !motorOn || jammed ? 0 : runaway ? rangeRpm.max() : askedRpm * bias;
  }

  @Override
  void copyFrom(DeviceModel model) {
    super.copyFrom(model);
    StirrerModel other = (StirrerModel) model;
    setpointRpm = other.setpointRpm;
    motorOn = other.motorOn;
    rpm = other.rpm;
    plateSetpointC = other.plateSetpointC;
    heaterOn = other.heaterOn;
    plateAboveRoom = other.plateAboveRoom;
    plateWatts = other.plateWatts;
    fallbackRpm = other.fallbackRpm;
    fallbackC = other.fallbackC;
    bias = other.bias;
    jammed = other.jammed;
    runaway = other.runaway;
    decoupled = other.decoupled;
    plateStuckOn = other.plateStuckOn;
  }

  @Override
  void mend() {
    super.mend();
    bias = 1;
    jammed = false;
    runaway = false;
    decoupled = false;
    plateStuckOn = false;
  }
}
