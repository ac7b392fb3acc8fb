package dev.labgate.interlock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Clock;
import dev.labgate.api.Command.Dose;
import dev.labgate.api.Command.SetStir;
import dev.labgate.api.Command.SetTemperature;
import dev.labgate.api.Command.Stop;
import dev.labgate.api.Command.SwitchOn;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.interlock.ScriptedDevice.Line;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Breakers, retries, and drivers that misbehave. */
class LinksTest {
  private final ScriptedBench bench = ScriptedBench.stirred();

  @Test
  void threeTimeOutsOpenABreakerAndOneAnswerClosesIt() {
    ScriptedDevice meter = bench.device("ph-meter");
    meter.line = Line.SILENT;
    assertThat(bench.run(5).events(Event.Breaker.class)).isEmpty();
    assertThat(bench.run(4).events(Event.Breaker.class))
        .extracting(event -> event.device() + " " + event.open())
        .containsExactly("ph-meter true");
    meter.polls = 0;
    assertThat(bench.run(60).device("ph-meter").polls).isBetween(7, 9);
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.status().alarms())
        .extracting(Alarm::message)
        .containsExactly("ph-meter: no answer (timed out)");

    meter.line = Line.UP;
    assertThat(bench.run(15).events(Event.Breaker.class))
        .extracting(Event.Breaker::open)
        .containsExactly(true, false);
    assertThat(bench.alarms()).isEmpty();
  }

  @Test
  void scatteredTimeOutsDoNotOpenIt() {
    for (int i = 0; i < 10; i++) {
      bench.device("ph-meter").line = Line.SILENT;
      bench.run(3).device("ph-meter").line = Line.UP;
      bench.run(3);
    }
    assertThat(bench.events(Event.Breaker.class)).isEmpty();
    assertThat(bench.status().alarm()).isFalse();
  }

  @Test
  void anOpenBreakerBlocksCommandsButNeverAStop() {
    bench.device("valve").line = Line.SILENT;
    bench.run(10);
    assertThat(bench.veto("valve", new SwitchOn(0)).reason())
        .isEqualTo("the breaker of valve is open: no answer (timed out)");
    bench.send("valve", new Stop()).run(7);
    assertThat(bench.device("valve").commands())
        .containsExactly(new Stop(), new Stop(), new Stop());
  }

  @Test
  void anAbsoluteCommandIsTriedThreeTimesAndReportedOnce() {
    bench.device("valve").line = Line.REJECTS;
    bench.send("valve", new SwitchOn(0)).run(10);
    assertThat(bench.device("valve").commands()).hasSize(3);
    assertThat(bench.outcomes("valve")).containsExactly(new Outcome.Failed("refused"));
    assertThat(bench.events(Event.Completed.class))
        .filteredOn(end -> end.device().equals("valve"))
        .extracting(Event.Completed::tookNanos)
        .containsOnly(Clock.toNanos(0.05));
    assertThat(bench.events(Event.Breaker.class)).isEmpty();
    assertThat(bench.alarms()).containsExactly("uncommanded valve");
  }

  @Test
  void commandsThatTimeOutOpenTheBreakerToo() {
    bench.device("valve").line = Line.DEAF_TO_US;
    bench.run(0.2).send("valve", new SwitchOn(0)).run(7.5);
    assertThat(bench.events(Event.Breaker.class))
        .extracting(Event.Breaker::device)
        .containsExactly("valve");
    assertThat(bench.status().alarms())
        .extracting(Alarm::message)
        .containsExactly("valve: commands time out");
  }

  @Test
  void aCommandIsNotRetriedOnceAnotherHasFollowedIt() {
    bench.device("thermostat").line = Line.DEAF_TO_US;
    bench.heat(40).run(0.2).device("thermostat").line = Line.UP;
    bench.heat(30).run(10);
    assertThat(bench.device("thermostat").commands())
        .containsExactly(new SetTemperature(40), new SetTemperature(30));
  }

  @Test
  void norAfterATrip() {
    bench.device("stirrer").line = Line.DEAF_TO_US;
    bench.send("stirrer", new SetStir(400)).interlock.trip(new Trip("stop", "operator", "stop"));
    assertThat(bench.run(10).device("stirrer").commands()).containsOnlyOnce(new SetStir(400));
  }

  @Test
  void aFloodOfRequestsIsRefused() {
    for (int i = 0; i < 4; i++) {
      bench.heat(30 + i);
    }
    assertThat(bench.veto("thermostat", new SetTemperature(30)).reason())
        .isEqualTo("thermostat has yet to answer 4 commands");
    bench.run(1).heat(30);
  }

  @Test
  void aDeviceThatTurnsOutToBeAnotherGetsNoCommand() {
    bench.device("acid-pump").line = Line.REFUSED;
    assertThat(bench.run(4.5).veto("acid-pump", new Dose(1)).reason())
        .isEqualTo("acid-pump: wrong device");
  }

  @ParameterizedTest
  @EnumSource(names = {"HUNG", "THROWS"})
  void aBrokenDriverIsASilentDevice(Line broken) {
    bench.device("valve").line = broken;
    bench.send("valve", new SwitchOn(0)).run(60);
    assertThat(bench.outcomes("valve")).singleElement().isInstanceOf(Outcome.Unknown.class);
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.alarms()).hasSize(1);
    bench.device("ph-meter").line = broken;
    assertThat(bench.run(60).events(Event.Breaker.class))
        .extracting(Event.Breaker::device)
        .containsExactly("valve", "ph-meter");
  }

  @Test
  void anAnswerAfterTheInterlockGaveUpIsIgnored() {
    bench.device("valve").replySeconds = 17;
    bench.run(0.2).send("valve", new SwitchOn(0)).run(15.5);
    assertThat(bench.events(Event.Completed.class)).noneMatch(end -> end.device().equals("valve"));
    bench.device("ph-meter").replySeconds = 17;
    bench.run(1).events.clear();
    bench.run(60);
    assertThat(bench.events(Event.Polled.class))
        .filteredOn(poll -> poll.device().equals("ph-meter"))
        .isNotEmpty()
        .allMatch(poll -> poll.poll() instanceof Poll.Silent);
    assertThat(bench.events(Event.Completed.class))
        .filteredOn(end -> end.device().equals("valve"))
        .isNotEmpty()
        .allMatch(end -> end.outcome() instanceof Outcome.Unknown);
  }

  @Test
  void aBrokerThatGoesDownIsOneAlarm() {
    List.of("valve", "thermostat-cutoff", "acid-cutoff", "base-cutoff")
        .forEach(name -> bench.device(name).line = Line.SILENT);
    assertThat(bench.run(40).status().alarms())
        .extracting(Alarm::message)
        .containsExactly(
            "no device on the broker answers: valve, thermostat-cutoff, acid-cutoff, base-cutoff");
  }
}
