package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Setting;

/** The circulator on the vessel's jacket. */
final class Thermostat extends Output {
  private static final double SETPOINT_RESOLUTION_C = 0.11;

  final Signal bath;
  private final Signal reportedOn;
  private final Signal reportedSetpoint;

  /** The fastest that its heater can raise the bath, in K/s. */
  final double slewPerSecond;

  boolean running;
  double setpointC = Double.NaN;

  /** Since when a requested stop has gone unconfirmed; infinite if none has. */
  double stoppingSince = Double.POSITIVE_INFINITY;

  /** Whether it reports running although it was not told to. */
  boolean runsUnasked;

  Thermostat(Channel channel, BenchState bench) {
    super(channel, bench);
    this.bath = channel.signal(Quantity.BATH);
    this.reportedOn = channel.signal(Quantity.ON);
    this.reportedSetpoint = channel.signal(Quantity.SETPOINT);
    this.slewPerSecond =
        channel.device.number(Setting.HEATER_W)
            / (channel.device.number(Setting.BATH_ML) * HeatBounds.WATER_J_PER_ML_K);
  }

  /** The setpoint as the device has rounded it. */
  double storedSetpointC() {
    return Math.abs(reportedSetpoint.value - setpointC) <= SETPOINT_RESOLUTION_C
        ? reportedSetpoint.value
        : setpointC;
  }

  @Override
  boolean takes(Command command) {
    return command instanceof Command.SetTemperature || command instanceof Command.Stop;
  }

  @Override
  boolean active() {
    return running;
  }

  @Override
  void carryOut(Command command, Dispatch dispatch) {
    if (command instanceof Command.SetTemperature set) {
      if (!running) {
        onSince = bench.now;
      }
      running = true;
      setpointC = set.celsius();
    } else {
      if (running) {
        stoppingSince = Math.min(stoppingSince, bench.now);
      }
      running = false;
    }
    dispatch.request(
        channel,
        command,
        outcome -> {
          if (outcome instanceof Outcome.Confirmed) {
            stoppingSince = Double.POSITIVE_INFINITY;
          }
        });
  }

  @Override
  void standDown() {
    running = false;
    stoppingSince = Double.POSITIVE_INFINITY;
  }

  @Override
  void polled(Dispatch dispatch, Findings findings) {
    if (!reportedOn.problem.isEmpty()) {
      return;
    }
    if (!bench.ready && reportedOn.isOn() && bench.inService) {
      // Left running by whoever used the bench last: every run starts from the safe state.
      dispatch.own(channel, new Command.Stop(), outcome -> {});
      return;
    }
    runsUnasked = reportedOn.isOn() && !running;
    if (running && !reportedOn.isOn()) {
      running = false;
      findings.notice(Relay.UNCOMMANDED, name, name + " has stopped, but was told to run");
    } else if (running
        && reportedSetpoint.problem.isEmpty()
        && Math.abs(reportedSetpoint.value - setpointC) > SETPOINT_RESOLUTION_C) {
      findings.notice(
          Relay.UNCOMMANDED,
          name,
          name
              + " is set to "
              + Say.celsius(reportedSetpoint.value)
              + ", but was told "
              + Say.celsius(setpointC));
      setpointC = reportedSetpoint.value;
    }
  }

  @Override
  boolean unpowered() {
    // A cutoff that cannot be reached cannot have its lease renewed either.
    return cutoff != null
        && (!cutoff.held || (cutoff.leaseSeconds > 0 && !cutoff.on.fresh(bench.now)));
  }
}
