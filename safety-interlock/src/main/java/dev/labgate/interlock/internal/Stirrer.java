package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Setting;

/** The stirrer, which may also be a hotplate. */
final class Stirrer extends Output {

  final Signal speed;
  final Signal plate;
  final double speedError;
  final double resolutionRpm;
  private final Signal knob;

  /** Whether its plate is the bench's thermostat, so that the two share their mains. */
  final boolean heats;

  /** The speed that it should turn at: the last command, or the last turn of its knob. */
  double setRpm;

  double setAt = Signal.NEVER;

  /** The fastest that it was set to in the seconds before, which it may still be nearing. */
  double earlierRpm;

  private boolean settingKnown;

  Stirrer(Channel channel, BenchState bench) {
    super(channel, bench);
    this.speed = channel.signal(Quantity.STIR);
    this.plate = channel.signal(Quantity.PLATE);
    this.knob = channel.signal(Quantity.STIR_SETPOINT);
    this.heats = bench.file.heaterOf(channel.device).isPresent();
    this.speedError = channel.device.number(Setting.SPEED_ERROR);
    this.resolutionRpm = channel.device.number(Setting.RESOLUTION_RPM);
  }

  /** The speed that can be relied on, whether the motor or its tachometer is wrong. */
  double surelyRpm() {
    return speed.fresh(bench.now) ? Math.max(0, Math.min(speed.value, setRpm)) : 0;
  }

  /** What the device itself says that it is set to; 0 if unknown. */
  double knobRpm() {
    return knob.fresh(bench.now) ? knob.value : 0;
  }

  @Override
  boolean takes(Command command) {
    return command instanceof Command.SetStir || command instanceof Command.Stop;
  }

  @Override
  boolean active() {
    return setRpm > 0;
  }

  @Override
  void carryOut(Command command, Dispatch dispatch) {
    expect(command instanceof Command.SetStir set ? set.rpm() : 0);
    dispatch.request(
        channel,
        command,
        outcome -> {
          // Unconfirmed, it may still turn at the old speed: take the next poll as the first.
          settingKnown = outcome instanceof Outcome.Confirmed;
        });
  }

  @Override
  void standDown() {
    expect(0);
  }

  @Override
  void polled(Dispatch dispatch, Findings findings) {
    if (knob.problem.isEmpty() && knob.fresh(bench.now)) {
      boolean turning = speed.value > resolutionRpm;
      if (!settingKnown) {
        // A stopped motor keeps its last setpoint.
        expect(turning ? knob.value : 0);
      } else if (Math.abs(knob.value - setRpm) > 1
          && (active() || (turning && knob.value > 0 && speed.value > speed.previous))) {
        findings.notice(
            Relay.UNCOMMANDED,
            name,
            name + " is set to " + Say.rpm(knob.value) + ", but was told " + Say.rpm(setRpm));
        expect(knob.value);
      }
      settingKnown = true;
    }
  }

  @Override
  boolean unpowered() {
    return heats && bench.thermostat != null && bench.thermostat.unpowered();
  }

  private void expect(double rpm) {
    if (rpm != setRpm) {
      earlierRpm = bench.now - setAt < bench.staleSeconds ? Math.max(earlierRpm, setRpm) : setRpm;
      setRpm = rpm;
      setAt = bench.now;
    }
  }
}
