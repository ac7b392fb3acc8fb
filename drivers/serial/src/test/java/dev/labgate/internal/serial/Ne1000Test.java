package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ne1000Test extends WireCase {
  private static String basic(String text) {
    return "\002" + text + "\003";
  }

  private static Script pump() {
    Script script =
        new Script()
            .on("0VER", basic("00SNE1000V3.934"))
            .on("0DIS", basic("00SI0.500W0.000ML"))
            .on("0DIA", basic("00S4.699"))
            .on("0VOL", basic("00S123.4UL"))
            .on("0RUN", basic("00I"))
            .on("0PHN2", basic("00S?"))
            .on(NewEraFraming.safe("0SAF0"), basic("00S"));
    Stream.of("0PF0", "0TRGOF", "0DIRINF", "0RAT5MM", "0VOL123.4", "0STP")
        .forEach(request -> script.on(request, basic("00S")));
    return script;
  }

  private void connectPump() {
    connect(Instruments.NEW_ERA_NE1000, pump(), Settings.NONE.with(Setting.WATCHDOG_S, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "SAF0,020853414630554303",
    "0SAF10,020A30534146313063BE03",
    "0,020530365303",
    "0RUN,02083052554E440703",
    "00A?T,02093030413F54054003"
  })
  void safeFramesAreThoseOfTheManual(String text, String hex) {
    String frame = new String(HexFormat.of().parseHex(hex), StandardCharsets.ISO_8859_1);
    assertThat(NewEraFraming.safe(text)).isEqualTo(frame);
    NewEraFraming framing = new NewEraFraming();
    assertThat(frame.chars().mapToObj(c -> framing.take((char) c)).filter(Objects::nonNull))
        .containsExactly(text);
  }

  @Test
  void aPumpLeftInSafeModeIsFoundThroughItsPowerOnAlarm() {
    String hail = NewEraFraming.safe("0VER");
    open(
        Instruments.NEW_ERA_NE1000,
        new Script()
            .once(hail, NewEraFraming.safe("00A?R"))
            .on(hail, NewEraFraming.safe("00SNE1000V3.934"))
            .on(NewEraFraming.safe("0DIS"), NewEraFraming.safe("00SI0.500W0.000ML")));
    assertThat(values()).containsExactly(0.0, 0.5);
  }

  @Test
  void aThinSyringeIsDosedInMicrolitresRoundedDown() {
    connectPump();
    assertThat(send(new Command.Dose(0.12349))).isInstanceOf(Outcome.Confirmed.class);
    assertThat(script.heard).endsWith("0VOL123.4", "0VOL", "0RUN");
  }

  @ParameterizedTest
  @CsvSource({"0VOL,00S0.000UL", "0VOL,00S123.4XL", "0RAT5MM,00S?OOR", "0DIA,00I4.699"})
  void itDoesNotRunUnlessItIsIdleAndEverySettingTook(String request, String reply) {
    connectPump();
    script.on(request, basic(reply));
    assertThat(send(new Command.Dose(0.1234))).isInstanceOf(Outcome.Failed.class);
    assertThat(script.heard).doesNotContain("0RUN");
  }

  @ParameterizedTest
  @CsvSource({"00S", "00P", "00W", "00U", "00T", "00X"})
  void aDoseIsConfirmedOnlyIfThePumpSaysThatItInfuses(String reply) {
    connectPump();
    script.on("0RUN", basic(reply));
    assertThat(send(new Command.Dose(0.1234))).isInstanceOf(Outcome.Unknown.class);
    assertThat(script.heard).containsOnlyOnce("0RUN");
  }

  @Test
  void aPausedDoseIsClearedBeforeTheNext() {
    connectPump();
    script.on("0DIA", basic("00P4.699"));
    assertThat(send(new Command.Dose(0.1234))).isInstanceOf(Outcome.Confirmed.class);
    assertThat(script.heard).containsSubsequence("0STP", "0RUN");
  }

  @Test
  void aStallIsAWarning() {
    connectPump();
    script.once("0DIS", basic("00A?S"));
    assertThat(warnings()).singleElement().asString().contains("stalled");
  }
}
