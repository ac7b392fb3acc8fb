package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What sets the twins of the less usual instruments apart. */
class CatalogueTest {
  private static Lab hotplate() {
    Lab lab =
        new Lab(
            Benches.of(
                Benches.BUFFERS,
                new Device(
                    "thermostat",
                    Instruments.IKA_RCT,
                    Role.THERMOSTAT,
                    new Link.None(),
                    Settings.NONE),
                Benches.device("stirrer", Instruments.IKA_RCT),
                new Device(
                    "cutoff",
                    Instruments.SHELLY_SWITCH,
                    Role.CUTOFF,
                    new Link.None(),
                    Settings.NONE.with(Setting.FEEDS, "thermostat"))));
    assertThat(lab.poll("stirrer")).isInstanceOf(Poll.Silent.class);
    lab.send("cutoff", new Command.SwitchOn(0));
    return lab.pass(4).stir().heatTo(55);
  }

  @Test
  void aPlatesStoredHeatArrivesAfterAStop() {
    Lab lab = hotplate().pass(70);
    assertThat(lab.read("stirrer", Quantity.PLATE)).isCloseTo(55, within(1.5));
    lab.send("thermostat", new Command.Stop());
    double stoppedAtC = lab.truth.temperatureC();
    assertThat(lab.pass(200).truth.temperatureC() - stoppedAtC)
        .isBetween(5.0, (55 - stoppedAtC) / 3);
    assertThat(lab.read("thermostat", Quantity.BATH)).isLessThan(40);
    assertThat(lab.truth.stirRpm()).isEqualTo(300);
  }

  @Test
  void aPlateCannotCool() {
    assertThat(hotplate().heatTo(10).pass(900).truth.extremes().minTemperatureC()).isEqualTo(25);
  }

  @Test
  void aHotplatesHalvesShareTheirPowerLinkAndRestart() {
    Lab cut = hotplate();
    cut.send("cutoff", new Command.Stop());
    assertThat(cut.pass(5).truth.stirRpm()).isZero();
    assertThat(hotplate().fail("timeout:stirrer").poll("thermostat"))
        .isInstanceOf(Poll.Silent.class);
    assertThat(hotplate().fail("reboot:stirrer").pass(5).truth.heating()).isFalse();
  }

  @Test
  void eitherHalfFeedsTheOneWatchdogWhichEndsOnlyTheHeating() {
    Lab lab = hotplate();
    lab.send("thermostat", new Command.FeedWatchdog(20));
    lab.pass(15).send("stirrer", new Command.FeedWatchdog(20));
    assertThat(lab.pass(15).truth.heating()).isTrue();
    assertThat(lab.pass(6).truth.heating()).isFalse();
    assertThat(lab.read("thermostat", Quantity.ON)).isZero();
    assertThat(lab.truth.stirRpm()).isEqualTo(300);
  }

  @Test
  void aHuberStopsWhenItsWatchdogRunsOut() {
    Lab lab =
        new Lab(Benches.of(Benches.BUFFERS, Benches.device("thermostat", Instruments.HUBER_PB)))
            .heatTo(50);
    assertThat(lab.send("thermostat", new Command.FeedWatchdog(15)))
        .isEqualTo(new Outcome.Confirmed());
    assertThat(lab.pass(14).read("thermostat", Quantity.ON)).isEqualTo(1);
    assertThat(lab.pass(2).truth.thermostatRunning()).isFalse();
  }

  @Test
  void anyRequestKeepsASyringePumpInSafeModeRunning() {
    Lab lab =
        new Lab(
            Benches.of(
                Benches.BUFFERS,
                Benches.device("pump", Instruments.NEW_ERA_NE1000)
                    .with(Settings.NONE.with(Setting.REAGENT, "acid"))));
    lab.send("pump", new Command.FeedWatchdog(10));
    lab.send("pump", new Command.Dose(5));
    assertThat(lab.series("pump", Quantity.ON, 20)).containsOnly(1);
    assertThat(lab.pass(60).truth.reagentMl("acid")).isCloseTo(31 / 12.0, within(0.1));
  }

  @Test
  void aDs18b20RepeatsTenthsOfADegree() {
    Lab lab =
        new Lab(Benches.of(Benches.BUFFERS, Benches.device("probe", Instruments.TASMOTA_DS18B20)));
    assertThat(lab.series("probe", Quantity.TEMPERATURE, 300))
        .matches(
            values ->
                Arrays.stream(values).allMatch(value -> List.of(24.9, 25.0, 25.1).contains(value)));
  }

  @Test
  void relaysOnOneBoardFailTogether() {
    Link board = new Link.Rtu(new Link.Bridge("localhost", 4196), 1);
    Device relay = Benches.device("one", Instruments.WAVESHARE_RELAY).with(board);
    Lab lab =
        new Lab(
            Benches.of(
                Benches.BUFFERS,
                relay,
                Benches.device("two", Instruments.WAVESHARE_RELAY).with(board)));
    assertThat(lab.fail("timeout:one").poll("two")).isInstanceOf(Poll.Silent.class);
  }
}
