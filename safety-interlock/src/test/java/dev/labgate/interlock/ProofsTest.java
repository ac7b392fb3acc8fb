package dev.labgate.interlock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Command.FeedWatchdog;
import dev.labgate.api.Command.Stop;
import dev.labgate.api.Command.SwitchOn;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProofsTest {
  private static final Verdict PERMIT = new Verdict.Permit();
  private final ScriptedBench bench = ScriptedBench.stirred();

  private Verdict openCutoff(String device) {
    return bench.ask(then -> bench.interlock.openCutoff(device, then));
  }

  private Verdict letLapse(String device) {
    return bench.ask(then -> bench.interlock.letLapse(device, then));
  }

  @Test
  void aCutoffOpenedOnPurposeStaysOpenWithNoAlarmUntilTheNextStart() {
    ScriptedDevice cutoff = bench.device("thermostat-cutoff");
    cutoff.received.clear();
    assertThat(openCutoff("thermostat")).isEqualTo(PERMIT);
    bench.run(0.2);
    assertThat(cutoff.on()).isFalse();
    bench.run(20);
    assertThat(cutoff.commands()).containsExactly(new Stop());
    assertThat(bench.status().alarm()).isFalse();
    assertThat(bench.check("thermostat", new Command.SetTemperature(26))).isNotEqualTo(PERMIT);
    bench.start();
    assertThat(cutoff.on()).isTrue();
    assertThat(bench.events(Event.Ready.class)).hasSize(2);
  }

  @Test
  void openingTheCutoffOfARunningThermostatTrips() {
    bench.heat(26).run(1);
    openCutoff("thermostat");
    assertThat(bench.run(2).trips()).containsExactly("lease thermostat-cutoff");
  }

  @Test
  void aLeaseLeftToLapseIsNeitherRenewedNorEndedEarly() {
    ScriptedDevice valve = bench.send("valve", new SwitchOn(0)).run(1).device("valve");
    assertThat(letLapse("valve")).isEqualTo(PERMIT);
    bench.run(8);
    assertThat(valve.on()).isTrue();
    bench.run(10);
    assertThat(valve.on()).isFalse();
    assertThat(valve.commands()).containsExactly(new SwitchOn(10));
    assertThat(bench.status().alarm()).isFalse();
    assertThat(bench.device("thermostat-cutoff").on()).isTrue();
  }

  @Test
  void aWatchdogGoesUnfedUntilTheNextStart() {
    ScriptedDevice stirrer = bench.device("stirrer");
    assertThat(letLapse("stirrer")).isEqualTo(PERMIT);
    stirrer.received.clear();
    bench.run(30);
    assertThat(stirrer.commands()).isEmpty();
    bench.start();
    assertThat(stirrer.commands()).containsOnly(new FeedWatchdog(20));
  }

  @ParameterizedTest
  @ValueSource(strings = {"thermometer", "valve", "stirrer", "nobody"})
  void aDeviceWithNoCutoffIsRefused(String device) {
    assertThat(openCutoff(device))
        .isEqualTo(new Verdict.Veto("device", device + " has no cutoff", null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"thermometer", "thermostat", "acid-pump", "nobody"})
  void aDeviceWithNoTimerIsRefused(String device) {
    assertThat(letLapse(device))
        .isEqualTo(new Verdict.Veto("device", device + " has no lease or watchdog", null));
  }

  @Test
  void aRelayWithNoLeaseIsNotForgottenWhileItIsOn() {
    ScriptedBench unleased =
        ScriptedBench.of(
                Benches.reference()
                    .withDevices(
                        device ->
                            device.role() == Role.VALVE
                                ? device.with(Settings.NONE.with(Setting.LEASE_S, 0))
                                : device))
            .start();
    unleased.send("valve", new SwitchOn(0));
    assertThat(unleased.<Verdict>ask(then -> unleased.interlock.letLapse("valve", then)))
        .isInstanceOf(Verdict.Veto.class);
    assertThat(unleased.run(20).alarms()).isEmpty();
  }
}
