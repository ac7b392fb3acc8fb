package dev.labgate.interlock;

import static dev.labgate.api.Quantity.TEMPERATURE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a device publishes between polls. */
class AnnouncementsTest {
  private final ScriptedBench bench =
      ScriptedBench.of(Benches.without(Benches.reference(), "second-probe"))
          .reads(TEMPERATURE, 59.9)
          .start();
  private final ScriptedDevice thermometer = bench.device("thermometer");

  @Test
  void aReadingPastALimitStopsTheBenchBeforeAnyTimePasses() {
    bench.send("valve", new Command.SwitchOn(0)).run(1);
    thermometer.announce(TEMPERATURE, 60.1);
    assertThat(bench.trips()).containsExactly("limit temperature_c");
    assertThat(bench.device("valve").commands()).endsWith(new Command.Stop());
  }

  @Test
  void theStopsGoOutBeforeAnyListenerHearsOfTheTrip() {
    List<List<Command>> sentByThen = new ArrayList<>();
    ScriptedDevice[] valve = new ScriptedDevice[1];
    ScriptedBench heard =
        new ScriptedBench(
            Benches.reference(),
            options ->
                options.listener(
                    event -> {
                      if (event instanceof Event.Tripped) {
                        sentByThen.add(valve[0].commands());
                      }
                    }));
    valve[0] = heard.start().device("valve");
    heard.interlock.trip(new Trip("stop", "Ada", "pressed"));
    heard.run(0);
    assertThat(sentByThen).containsExactly(List.of(new Command.Stop()));
  }

  @Test
  void unannouncedItWaitsForThePoll() {
    thermometer.set(TEMPERATURE, 60.1);
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.run(1.5).trips()).containsExactly("limit temperature_c");
  }

  @Test
  void aSpikeIsDoubtedAsItWouldBeInAPoll() {
    thermometer.announce(TEMPERATURE, 85);
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.events(Event.Trust.class)).singleElement().matches(event -> !event.trusted());
  }

  @Test
  void readingsInsideTheEnvelopeAndErrorCodesUseUpNothing() {
    thermometer.announce(TEMPERATURE, 59.95);
    thermometer.announce(TEMPERATURE, -127);
    thermometer.announce(TEMPERATURE, 60.1);
    assertThat(bench.trips()).containsExactly("limit temperature_c");
  }

  @Test
  void aFloodIsHeardTenTimesASecond() {
    thermometer.announce(TEMPERATURE, 60.1);
    thermometer.announce(TEMPERATURE, 85);
    thermometer.set(TEMPERATURE, 60.1);
    assertThat(bench.run(0.11).events(Event.Trust.class)).isEmpty();
    thermometer.announce(TEMPERATURE, 85);
    assertThat(bench.run(0).events(Event.Trust.class)).hasSize(1);
  }

  @Test
  void aDeviceThatIsRefusedIsNotHeard() {
    thermometer.line = ScriptedDevice.Line.REFUSED;
    bench.run(1.5);
    thermometer.announce(TEMPERATURE, 60.1);
    assertThat(bench.trips()).isEmpty();
  }
}
