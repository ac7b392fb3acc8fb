package dev.labgate.interlock;

import static dev.labgate.api.Quantity.ON;
import static dev.labgate.interlock.Benches.reference;
import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Command.Dose;
import dev.labgate.api.Command.FeedWatchdog;
import dev.labgate.api.Command.SetTemperature;
import dev.labgate.api.Command.Stop;
import dev.labgate.api.Command.SwitchOn;
import dev.labgate.api.Quality;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.ScriptedDevice.Line;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeasesTest {
  private final ScriptedBench bench = ScriptedBench.stirred();

  @Test
  void leasesAreRenewedWellBeforeTheyRunOutAndNeverLongerThanTheFileSays() {
    bench.send("valve", new SwitchOn(3600)).run(1).events.clear();
    bench.during(
        120,
        share ->
            assertThat(bench.device("valve").on() && bench.device("thermostat-cutoff").on())
                .isTrue());
    assertThat(bench.device("valve").commands())
        .containsOnly(new SwitchOn(10))
        .hasSizeBetween(29, 32);
    assertThat(bench.device("stirrer").commands())
        .filteredOn(new FeedWatchdog(20)::equals)
        .hasSizeBetween(19, 22);
    assertThat(bench.status().alarm()).isFalse();
  }

  @Test
  void whenTheGatewayDiesTheDevicesGoSafeByThemselves() {
    bench.heat(26).send("valve", new SwitchOn(0)).run(20).time.sleep(10);
    assertThat(bench.device("thermostat-cutoff").on()).isFalse();
    assertThat(bench.device("valve").on()).isFalse();
  }

  @Test
  void aLostOffIsMadeGoodByTheRelaysOwnTimer() {
    bench.send("valve", new SwitchOn(0)).run(20).device("valve").line = Line.SILENT;
    assertThat(bench.send("valve", new Stop()).run(10).device("valve").on()).isFalse();
  }

  @Test
  void aRelayWithNoLeaseAndAStirrerWithNoWatchdogGetNoRenewals() {
    ScriptedBench plain =
        ScriptedBench.of(
            Benches.set(
                Benches.set(reference(), "valve", Setting.LEASE_S, 0),
                "stirrer",
                Setting.WATCHDOG_S,
                0));
    plain.start().send("valve", new SwitchOn(0)).run(30);
    assertThat(plain.device("valve").commands()).containsExactly(new SwitchOn(0));
    assertThat(plain.device("stirrer").commands()).isEmpty();
  }

  @Test
  void aPressedButtonRaisesAnAlarmAndIsNotOverruled() {
    bench.send("valve", new SwitchOn(0)).run(5).device("valve").set(ON, 0);
    assertThat(bench.run(3).status().alarms())
        .extracting(Alarm::message)
        .containsExactly("valve is off, but was told to be on");
    assertThat(bench.run(20).device("valve").on()).isFalse();

    bench.interlock.clearAlarm();
    bench.device("valve").received.clear();
    bench.device("valve").set(ON, 1);
    assertThat(bench.run(3).status().alarm()).isTrue();
    bench.interlock.clearAlarm();
    assertThat(bench.run(20).alarms()).containsExactly("uncommanded valve");
    assertThat(bench.status().alarm()).isFalse();
    assertThat(bench.device("valve").commands()).isEmpty();
    assertThat(bench.trips()).isEmpty();
  }

  @Test
  void aGarbledStateIsNoChangeOfState() {
    bench.heat(26).send("valve", new SwitchOn(0)).dose("acid-pump", 0.5).run(3);
    List.of("valve", "thermostat", "acid-pump")
        .forEach(name -> bench.device(name).qualities.put(ON, Quality.BAD));
    bench.run(4);
    List.of("valve", "thermostat", "acid-pump")
        .forEach(name -> bench.device(name).qualities.clear());
    assertThat(bench.run(20).status().alarm()).isFalse();
  }

  @Test
  void aPumpsCutoffFoundClosedIsOpenedAndBarsDoses() {
    ScriptedDevice cutoff = bench.device("acid-cutoff");
    cutoff.ignores = true;
    cutoff.set(ON, 1);
    assertThat(bench.run(10).alarms()).containsExactly("uncommanded acid-cutoff");
    assertThat(cutoff.commands()).containsExactly(new Stop());
    assertThat(bench.alarmMessages()).containsExactly("acid-cutoff is on, but was not told to be");
    assertThat(bench.veto("acid-pump", new Dose(1)).reason())
        .isEqualTo("acid-cutoff does not open, so acid-pump has no second way to stop");
    bench.dose("base-pump", 1);
  }

  @Test
  void theThermostatsCutoffOpeningTripsOnlyIfItWasRunning() {
    bench.device("thermostat-cutoff").set(ON, 0);
    assertThat(bench.run(30).trips()).isEmpty();
    assertThat(bench.events(Event.Breaker.class)).isEmpty();
    assertThat(bench.alarms()).containsExactly("uncommanded thermostat-cutoff");
    assertThat(bench.veto("thermostat", new SetTemperature(30)).reason())
        .isEqualTo("thermostat has no power: its cutoff is open");

    ScriptedBench heating = ScriptedBench.stirred().heat(26).run(3);
    heating.device("thermostat-cutoff").set(ON, 0);
    assertThat(heating.run(4).trips()).containsExactly("lease thermostat-cutoff");
  }

  @Test
  void anIdleThermostatGetsItsPowerBackAfterARestartOrALapse() {
    ScriptedDevice cutoff = bench.device("thermostat-cutoff");
    cutoff.set(ON, 0);
    cutoff.warning = "restarted";
    bench.run(2);
    cutoff.warning = null;
    assertThat(bench.run(20).alarms()).isEmpty();
    cutoff.line = Line.SILENT;
    assertThat(bench.run(30).device("thermostat-cutoff").on()).isFalse();
    cutoff.line = Line.UP;
    assertThat(bench.run(20).heat(26).run(5).device("thermostat").on()).isTrue();
  }

  @Test
  void aLeaseIsRenewedAsSoonAsTheLinkIsBackWhateverTheBreakerSays() {
    ScriptedBench slow =
        ScriptedBench.of(Benches.set(reference(), "valve", Setting.LEASE_S, 13))
            .start()
            .send("valve", new SwitchOn(0));
    slow.run(0.2).device("valve").line = Line.SILENT;
    slow.run(7.9).device("valve").line = Line.UP;
    assertThat(slow.run(20).events(Event.Breaker.class)).isNotEmpty();
    assertThat(slow.device("valve").on()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"valve", "thermostat"})
  void theLongestOnTimeCountsFromSwitchingOnAndIsNotRestartedByRepeats(String device) {
    Command on = device.equals("valve") ? new SwitchOn(0) : new SetTemperature(25);
    ScriptedBench timed =
        ScriptedBench.of(Benches.set(reference(), device, Setting.MAX_ON_S, 30))
            .start()
            .stir()
            .run(100);
    timed
        .send(device, on)
        .run(25)
        .send(device, new Stop())
        .run(20)
        .send(device, on)
        .run(20)
        .send(device, new Stop())
        .run(2)
        .send(device, on)
        .run(8);
    assertThat(timed.trips()).isEmpty();
    assertThat(timed.run(1).trips()).containsExactly("on-time " + device);
  }
}
