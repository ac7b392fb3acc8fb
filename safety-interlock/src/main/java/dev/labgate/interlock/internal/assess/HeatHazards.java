package dev.labgate.interlock.internal.assess;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.internal.bounds.MessageNumbers;
import dev.labgate.interlock.internal.bounds.Side;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.QuantityReadings;
import dev.labgate.interlock.internal.devices.Stirrer;
import dev.labgate.interlock.internal.devices.Thermostat;
import java.util.List;
import java.util.stream.Stream;

/** The faults of whatever can heat the vessel. */
record HeatHazards(BenchState bench, HazardList found) {
  private static final double HOTTEST_PLATE_C = 340;

  /** A bath of water boils. */
  private static final double HOTTEST_BATH_C = 100;

  void add() {
    Thermostat thermostat = bench.thermostat;
    if (thermostat != null) {
      stuckOn(thermostat, found.of("stuck-on", thermostat.name, "stuck-on", "plate-stuck-on"));
      bathSensor(thermostat);
      found
          .of("wrong-power", thermostat.name, "bias")
          .covered("its own controller makes up for that");
    }
    Stirrer stirrer = bench.stirrer;
    if (stirrer != null && stirrer.channel.device.reports(Quantity.PLATE)) {
      HazardList.Entry plate = found.of("plate-stuck-on", stirrer.name, "plate-stuck-on");
      if (stirrer.heats && thermostat != null) {
        stuckOn(thermostat, plate);
      } else if (moved().isEmpty()) {
        plate.covered("nothing that heat moves has a limit");
      } else {
        plate.open(
            moved(),
            1,
            stirrer.name + " has a heater, which nothing but its own switch can stop",
            "turn its safety circuit to the lowest setting, or use a stirrer without a heater");
      }
    }
  }

  private void stuckOn(Thermostat thermostat, HazardList.Entry hazard) {
    double hottestC = hottestC(thermostat);
    double reachC = bench.heat.settlesAtWorst(Side.HIGH, hottestC);
    if (thermostat.cutoff != null) {
      hazard.covered(
          "its own reading shows that, and "
              + thermostat.cutoff.name
              + " opens within the guard band of "
              + MessageNumbers.number(bench.guardC)
              + " K");
    } else if (cutOutHolds(thermostat)) {
      hazard.covered(
          "at its cut-out of "
              + MessageNumbers.celsius(hottestC)
              + " the vessel stays under "
              + MessageNumbers.celsius(reachC));
    } else {
      hazard.open(
          moved(),
          reachC - Math.min(reachC, bench.temperature.limits.max()),
          "no software can stop it, and the vessel could reach "
              + MessageNumbers.celsius(Math.min(reachC, bench.file.medium().solvent().boilsC())),
          "feed it through a relay with `role: cutoff`"
              + (bench.ph.limited()
                  ? "; its own cut-out is not enough, since heat also moves the pH"
                  : ", or set its own cut-out under the limit and give cutout_c"));
    }
  }

  private void bathSensor(Thermostat thermostat) {
    HazardList.Entry hazard = found.of("wrong-reading", thermostat.name, HazardList.WRONG_READING);
    if (bench.temperature.signals.isEmpty()) {
      hazard.open(
          moved(),
          1,
          "it steers by that reading, and no thermometer is in the vessel",
          "add a thermometer");
    } else if (!thermostat.expires() && !moved().isEmpty()) {
      hazard.open(
          moved(),
          1,
          "it steers by that reading, and has no lease to stop it once the gateway has gone",
          "feed it through a relay with `role: cutoff`");
    } else if (bench.pumps.stream().anyMatch(pump -> pump.unreacted.joulesPerMl() > 0)
        && thermostat.channel.device.number(Setting.CUTOUT_C) > bench.roomC + bench.guardC) {
      hazard.open(
          moved(),
          1,
          "a bath that is warmer than it reads cannot be told from the reaction's own heat",
          "use a chiller with no heater, or set its own cut-out at the room's temperature and give cutout_c");
    } else {
      hazard.covered(
          "the vessel's own thermometer and its rate show a bath that is not where it reads");
    }
  }

  private static double hottestC(Thermostat thermostat) {
    return Math.min(
        thermostat.channel.device.number(Setting.CUTOUT_C),
        thermostat.channel.device.isHotplate()
            ? HOTTEST_PLATE_C
            : Math.max(HOTTEST_BATH_C, thermostat.limits.max()));
  }

  private boolean cutOutHolds(Thermostat thermostat) {
    return bench.heat.settlesAtWorst(Side.HIGH, hottestC(thermostat))
            <= bench.temperature.limits.max() - bench.guardC
        && !bench.ph.limited();
  }

  /** Heat moves the pH too. */
  private List<QuantityReadings> moved() {
    return Stream.of(bench.temperature, bench.ph).filter(QuantityReadings::limited).toList();
  }
}
