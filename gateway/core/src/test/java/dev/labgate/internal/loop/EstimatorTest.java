package dev.labgate.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Quality;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.SensorValue;
import dev.labgate.internal.files.BenchFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatorTest {
  private static final long SECOND = Clock.toNanos(1);
  private static final Bench THREE =
      BenchFile.parse(
              "three.yaml",
              """
      format: 1
      name: three
      vessel: {volume_ml: 500}
      devices:
        a: {instrument: atlas-ezo-rtd, filter: none}
        b: {instrument: atlas-ezo-rtd, filter: average, filter_s: 4}
        c: {instrument: atlas-ezo-rtd, filter: kalman, filter_s: 4}
      """)
          .bench();

  private final Estimator estimator = new Estimator(THREE);

  private void read(String device, double celsius, int second) {
    estimator.polled(device, List.of(Reading.good(Quantity.TEMPERATURE, celsius, second * SECOND)));
  }

  private double at(int second) {
    return estimator.state(second * SECOND, false).temperatureC();
  }

  @Test
  void theFirstSensorSpeaksUntilThreeCanVote() {
    assertThat(at(0)).isNaN();
    read("b", 26, 0);
    assertThat(at(0)).isEqualTo(26);
    read("a", 90, 0);
    assertThat(at(0)).isEqualTo(90);
    read("c", 27, 0);
    assertThat(at(0)).isEqualTo(27);
  }

  @Test
  void aDistrustedSensorIsPassedOverButStillShown() {
    read("a", 90, 0);
    read("b", 26, 0);
    estimator.trust("a", Quantity.TEMPERATURE, false);
    assertThat(at(0)).isEqualTo(26);
    assertThat(estimator.sensors(0))
        .contains(new SensorValue("a", Quantity.TEMPERATURE, 90, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b", "c"})
  void aSensorThatCountsAgainBringsNoOldSpikeWithIt(String device) {
    read(device, 85, 0);
    estimator.trust(device, Quantity.TEMPERATURE, false);
    estimator.trust(device, Quantity.TEMPERATURE, true);
    assertThat(at(0)).isNaN();
    read(device, 25, 1);
    assertThat(at(1)).isCloseTo(25, within(1e-6));
  }

  @Test
  void anErrorCodeThatPosesAsAGoodReadingIsPassedOver() {
    read("a", -127, 0);
    read("b", 26, 0);
    assertThat(at(0)).isEqualTo(26);
  }

  @Test
  void aStaleValueIsNone() {
    read("a", 25, 0);
    assertThat(at(10)).isEqualTo(25);
    assertThat(at(11)).isNaN();
  }

  @ParameterizedTest
  @EnumSource(names = {"BAD", "UNCERTAIN"})
  void aReadingThatIsNotGoodIsNeverTheLastValueAgain(Quality quality) {
    read("a", 25, 0);
    estimator.polled("a", List.of(new Reading(Quantity.TEMPERATURE, 25, quality, SECOND, "why")));
    assertThat(at(1)).isNaN();
  }

  @ParameterizedTest
  @ValueSource(strings = {"b", "c"})
  void aFilterCalmsNoiseFollowsAStepAndForgetsOverAGap(String device) {
    for (int second = 0; second < 40; second++) {
      read(device, 25 + (second % 2 == 0 ? 1 : -1), second);
    }
    assertThat(at(39)).isCloseTo(25, within(0.2));
    read(device, 35, 40);
    assertThat(at(40)).isBetween(26.0, 29.0);
    for (int second = 41; second < 56; second++) {
      read(device, 35, second);
    }
    assertThat(at(55)).isCloseTo(35, within(0.3));
    read(device, 50, 200);
    assertThat(at(200)).isCloseTo(50, within(0.1));
  }

  @Test
  void aConfirmedSetpointOutranksAnOlderPollThatArrivesAfterIt() {
    Estimator reference = new Estimator(BenchFile.load(BenchFile.REFERENCE).bench());
    reference.confirmed("thermostat", new Command.SetTemperature(40), 2 * SECOND);
    reference.polled("thermostat", List.of(Reading.good(Quantity.SETPOINT, 20, SECOND)));
    assertThat(reference.drive(3 * SECOND).setpointC()).isEqualTo(40);
  }
}
