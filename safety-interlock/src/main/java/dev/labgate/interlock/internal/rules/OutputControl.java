package dev.labgate.interlock.internal.rules;

import dev.labgate.interlock.internal.bounds.MessageNumbers;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Pump;
import dev.labgate.interlock.internal.devices.Regulator;
import dev.labgate.interlock.internal.devices.Relay;
import dev.labgate.interlock.internal.devices.Signal;
import dev.labgate.interlock.internal.devices.Thermostat;

/** An output that runs unasked, or that runs while it cannot be reached, is out of control. */
final class OutputControl implements PeriodicRule {
  /** Time for a stop to be tried twice. */
  private static final double CONFIRM_SECONDS = 4;

  /** A flow must be near its setpoint after this long, by this share of it and of its highest. */
  private static final double FOLLOW_SECONDS = 30;

  private static final double OFF_SHARE = 0.05;

  private final BenchState bench;

  OutputControl(BenchState bench) {
    this.bench = bench;
  }

  @Override
  public void check(double seconds, Findings findings) {
    Thermostat thermostat = bench.thermostat;
    if (thermostat != null) {
      watch(thermostat, findings);
    }
    for (int i = 0; i < bench.pumps.size(); i++) {
      Pump pump = bench.pumps.get(i);
      if (pump.runsUnasked) {
        findings.tripAndCut(
            Relay.UNCOMMANDED, pump, pump.name + " is running, but has no dose to give");
      }
    }
    for (Regulator regulator : bench.regulators) {
      watch(regulator, findings);
    }
    for (int i = 0; i < bench.relays.size(); i++) {
      Relay relay = bench.relays.get(i);
      if (relay.feeds == null) {
        watchLink(relay, relay.on, findings);
      }
      if (relay.onUnasked) {
        findings.alarm(
            Relay.UNCOMMANDED, relay.name, () -> relay.name + " is on, but was not told to be");
      } else if (relay.stuck) {
        findings.alarm(
            HeatResponse.NAME,
            relay.name,
            () -> relay.name + " did not switch when it was told to");
      }
    }
  }

  private void watch(Regulator output, Findings findings) {
    Signal measured = output.measured;
    watchLink(output, measured, findings);
    double aim = output.active() ? output.setpoint : 0;
    if (output.flows()
        && output.highest > 0
        && bench.now - output.setAt > FOLLOW_SECONDS
        && measured.fresh(bench.now)
        && Math.abs(measured.value - aim) > OFF_SHARE * (aim + output.highest)) {
      findings.alarm(
          HeatResponse.NAME,
          output.name,
          () ->
              output.name
                  + " is set to "
                  + MessageNumbers.amount(aim, measured.quantity)
                  + ", but reads "
                  + MessageNumbers.amount(measured.value, measured.quantity));
    }
  }

  private void watch(Thermostat thermostat, Findings findings) {
    if (thermostat.runsUnasked && thermostat.bath.fresh(bench.now)) {
      findings.tripAndCut(
          Relay.UNCOMMANDED, thermostat, thermostat.name + " is running, but was told to stop");
    } else if (bench.now - thermostat.stoppingSince > CONFIRM_SECONDS) {
      String reason = thermostat.name + " has not confirmed its stop";
      if (thermostat.pollsDefyingStop > 1 || thermostat.channel.refused) {
        findings.tripAndCut("unconfirmed-stop", thermostat, reason);
      } else {
        findings.hold("unconfirmed-stop", thermostat.name, reason, output -> output == thermostat);
      }
    } else if (thermostat.cutoff != null
        && thermostat.cutoff.offUnasked
        && !thermostat.running
        && bench.inService) {
      String cutoff = thermostat.cutoff.name;
      findings.alarm(
          Relay.UNCOMMANDED,
          cutoff,
          () -> cutoff + " is open, so " + thermostat.name + " has no power");
    } else if (thermostat.running || thermostat.resumeWith != null) {
      watchWanted(thermostat, findings);
    }
  }

  private void watchWanted(Thermostat thermostat, Findings findings) {
    Relay cutoff = thermostat.cutoff;
    if (cutoff != null && !cutoff.held && thermostat.running) {
      findings.trip(
          "lease", cutoff.name, cutoff.name + " opened while " + thermostat.name + " was running");
    } else if (cutoff != null && !cutoff.leaseRuns()) {
      findings.hold(
          "lease",
          cutoff.name,
          "the lease of " + cutoff.name + " cannot be renewed",
          output -> output == thermostat);
    } else if (!thermostat.bath.fresh(bench.now)) {
      String reason =
          "the bath of " + thermostat.name + " cannot be read: " + thermostat.bath.excuse();
      if (thermostat.channel.refused
          || (thermostat.channel.trouble.isEmpty() && !thermostat.bath.problem.isEmpty())) {
        findings.tripAndCut("no-reading", thermostat, reason);
      } else {
        findings.hold("no-reading", thermostat.name, reason, output -> output == thermostat);
      }
    }
  }

  /** A valve or an output that is on, or should be, and has fallen silent. */
  private void watchLink(Output output, Signal reading, Findings findings) {
    if ((output.active() || output.resumeWith != null)
        && !reading.fresh(bench.now)
        && !output.channel.trouble.isEmpty()) {
      findings.hold(
          "no-answer",
          output.name,
          output.name + ": " + output.channel.trouble,
          each -> each == output);
    }
  }
}
