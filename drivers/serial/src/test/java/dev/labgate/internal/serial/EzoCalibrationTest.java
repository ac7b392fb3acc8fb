package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.CalibrationPoint;
import dev.labgate.api.driver.CalibrationPoint.Kind;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EzoCalibrationTest extends WireCase {
  private Outcome calibrate(Kind kind, double value) {
    CompletableFuture<Outcome> result = new CompletableFuture<>();
    opened.calibrate(new CalibrationPoint(kind, value), result::complete);
    return result.join();
  }

  @Test
  void aPointIsConfirmedRefusedOrInDoubt() {
    connect(
        Instruments.ATLAS_EZO_PH,
        Script.ph().on("Cal,mid,7.00", "*OK\r").on("Cal,low,4.01", "*ER\r"),
        Settings.NONE);
    assertThat(calibrate(Kind.MID, 7)).isInstanceOf(Outcome.Confirmed.class);
    assertThat(calibrate(Kind.LOW, 4.01)).isInstanceOf(Outcome.Failed.class);
    assertThat(calibrate(Kind.HIGH, 10)).isInstanceOf(Outcome.Unknown.class);
    assertThat(script.heard).containsExactly("Cal,mid,7.00", "Cal,low,4.01", "Cal,high,10.00");
  }

  @Test
  void noPointGoesToACircuitThatHasForgottenItsTemperature() {
    connect(Instruments.ATLAS_EZO_PH, Script.ph().on("Cal,mid,7.00", "*OK\r"), Settings.NONE);
    script.say(0, "*RS\r*RE\r");
    assertThat(calibrate(Kind.MID, 7)).isInstanceOf(Outcome.Failed.class);
    assertThat(script.heard).doesNotContain("Cal,mid,7.00");
  }

  @Test
  void aCircuitThatIsOnlyLookedAtDescribesItselfAndTakesNoPoint() {
    open(
        Instruments.ATLAS_EZO_PH,
        Script.ph()
            .on("Name,?", "?Name,\r*OK\r")
            .on("Cal,?", "?CAL,3\r*OK\r")
            .on("T,?", "?T,19.5\r*OK\r")
            .on("Slope,?", "?Slope,99.7,100.3,-0.89\r*OK\r"));
    opened.leaveAsFound();
    CompletableFuture<Map<String, String>> facts = new CompletableFuture<>();
    opened.describe(facts::complete);
    assertThat(facts.join())
        .isEqualTo(
            Map.of(
                "identity",
                "?i,pH,2.16",
                "calibration_points",
                "3",
                "compensation_c",
                "19.5",
                "acid_slope_percent",
                "99.7",
                "base_slope_percent",
                "100.3",
                "offset_mv",
                "-0.89"));
    assertThat(calibrate(Kind.CLEAR, 0)).isInstanceOf(Outcome.Failed.class);
    assertThat(script.heard).allMatch(request -> request.equals("i") || request.endsWith("?"));
  }
}
