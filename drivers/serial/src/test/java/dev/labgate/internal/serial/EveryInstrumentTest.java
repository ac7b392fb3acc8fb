package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.driver.DeviceFault;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a bad line does to each instrument's readings. */
class EveryInstrumentTest extends WireCase {

  enum Model {
    RTD,
    PH,
    PUMP,
    JULABO,
    IKA
  }

  /** {@code query} is one of those in a poll, and {@code stale} an old answer to it. */
  private record Subject(
      Instrument instrument, Script script, String query, String stale, List<Double> values) {}

  private Subject open(Model model) {
    Subject subject =
        switch (model) {
          case RTD ->
              new Subject(
                  Instruments.ATLAS_EZO_RTD, Script.rtd(), "R", "11.000\r*OK\r", List.of(25.104));
          case PH ->
              new Subject(
                  Instruments.ATLAS_EZO_PH, Script.ph(), "R", "11.000\r*OK\r", List.of(9.56));
          case PUMP ->
              new Subject(
                  Instruments.ATLAS_EZO_PMP,
                  Script.pump("acid"),
                  "D,?",
                  "?D,1.00,1\r*OK\r",
                  List.of(0.0, 0.0));
          case JULABO ->
              new Subject(
                  Instruments.JULABO_CF,
                  Script.julabo(),
                  "IN_SP_06",
                  "1\r\n",
                  List.of(29.45, 55.5, 0.0));
          case IKA ->
              new Subject(
                  Instruments.IKA_RCT,
                  Script.ika(),
                  "IN_PV_4",
                  "11.0 4\r\n",
                  List.of(640.0, 1000.0, 22.6));
        };
    open(subject.instrument(), subject.script());
    return subject;
  }

  private void assertNoWrongNumber(Subject subject) {
    if (poll() instanceof Poll.Answered answered) {
      for (int i = 0; i < subject.values().size(); i++) {
        assertThat(answered.readings().get(i).value()).isIn(subject.values().get(i), Double.NaN);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPollGivesWhatTheInstrumentReportsHoweverTheBytesAreSplit(Model model) {
    for (int size : new int[] {1, 2, 3, 7, 256}) {
      Subject subject = open(model);
      script.bytesPerRead = size;
      assertThat(values()).isEqualTo(subject.values());
      assertThat(readings())
          .extracting(Reading::quantity)
          .isEqualTo(subject.instrument().reports());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLateAnswerIsNotTakenForTheNext(Model model) {
    Subject subject = open(model);
    assertThat(values()).isEqualTo(subject.values());
    script.once(subject.query(), 2.5, subject.stale());
    assertThat(poll()).isInstanceOf(Poll.Silent.class);
    assertThat(values()).isEqualTo(subject.values());
  }

  @ParameterizedTest
  @EnumSource
  void noPatternOfDelaysGivesAnAnswerToTheWrongQuery(Model model) {
    SplittableRandom random = new SplittableRandom(1);
    Subject subject = open(model);
    for (int round = 0; round < 1000; round++) {
      script.delayS = random.nextInt(3) == 0 ? 0.05 : random.nextDouble(5);
      assertNoWrongNumber(subject);
    }
  }

  @ParameterizedTest
  @EnumSource
  void itIsFoundAtOnceAfterALongSilence(Model model) {
    Subject subject = open(model);
    script.mute = true;
    for (int i = 0; i < 50; i++) {
      assertThat(poll()).isInstanceOf(Poll.Silent.class);
    }
    assertThat(script.discards).as("unsent bytes are dropped each time").isEqualTo(50);
    script.mute = false;
    assertThat(values()).isEqualTo(subject.values());
  }

  @ParameterizedTest
  @EnumSource
  void garbageIsABadReadingThatQuotesIt(Model model) {
    Subject subject = open(model);
    for (String garbage :
        List.of("NaN", "1e3", "25,1", "0x1p3", "---.--", "-84", "\033[2J\u00fe")) {
      assertThat(values()).isEqualTo(subject.values());
      script.once(subject.query(), garbage + "\r*OK\r");
      assertThat(readings())
          .hasSameSizeAs(subject.values())
          .allSatisfy(
              reading -> {
                assertThat(reading.quality()).isEqualTo(Quality.BAD);
                assertThat(reading.reason()).contains(DeviceFault.quote(garbage));
              });
    }
  }

  @ParameterizedTest
  @EnumSource
  void randomBytesNeverBecomeANumberOrOutlastTheirPoll(Model model) {
    SplittableRandom random = new SplittableRandom(1);
    Subject subject = open(model);
    for (int round = 0; round < 200; round++) {
      assertThat(values()).isEqualTo(subject.values());
      StringBuilder noise = new StringBuilder();
      random.ints(random.nextInt(20, 600), 0, 256).forEach(value -> noise.append((char) value));
      script.once(subject.query(), noise.toString());
      assertNoWrongNumber(subject);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessAnswerEndsAsABadReading(Model model) {
    Subject subject = open(model);
    assertThat(values()).isEqualTo(subject.values());
    script.mute = true;
    script.endless = "9".repeat(50);
    for (int i = 0; i < 3; i++) {
      assertThat(readings())
          .allMatch(each -> each.quality() == Quality.BAD && each.reason().length() < 150);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anotherInstrumentOnThePortIsOnlyAskedWhoItIs(Model model) {
    open(model);
    for (String hail : List.of("i", "VERSION", "IN_NAME")) {
      script.on(hail, "?i,ORP,1.97\r*OK\r");
    }
    assertThat(refusal()).containsPattern("found \"[?*].*expected an? (EZO|Julabo|IKA)");
    if (opened.connection().actuator() != null) {
      assertThat(send(STOP)).isInstanceOf(Outcome.Failed.class);
    }
    assertThat(script.heard).isSubsetOf("i", "VERSION", "IN_NAME");
  }

  @ParameterizedTest
  @CsvSource({"PUMP,X", "JULABO,OUT_MODE_05 0", "IKA,STOP_4"})
  void aStopIsSentToAnInstrumentThatHasGoneQuiet(Model model, String stop) {
    open(model);
    assertThat(poll()).isInstanceOf(Poll.Answered.class);
    script.mute = true;
    assertThat(poll()).isInstanceOf(Poll.Silent.class);
    script.heard.clear();
    assertThat(send(STOP)).isInstanceOf(Outcome.Unknown.class);
    assertThat(script.heard).startsWith(stop);
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
  void theBytesAreTheSameInEveryLocale(String tag) {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      open(Instruments.ATLAS_EZO_PMP, Script.pump("ACID"), ACID);
      assertThat(send(new Command.Dose(1.5))).isInstanceOf(Outcome.Confirmed.class);
      assertThat(script.bytesHeard).hasToString("i\rName,?\rC,0\rDstart,?\rD,1.50\r");
      open(Instruments.JULABO_CF, Script.julabo().on("IN_MODE_05", "1\r\n"));
      assertThat(send(new Command.SetTemperature(55.5))).isInstanceOf(Outcome.Confirmed.class);
      assertThat(script.bytesHeard).contains("OUT_SP_00 55.50\r");
      open(Instruments.IKA_RCT, Script.ika());
      assertThat(send(new Command.SetStir(1000))).isInstanceOf(Outcome.Confirmed.class);
      assertThat(script.bytesHeard).contains("OUT_SP_4 1000 \r \n");
    } finally {
      Locale.setDefault(before);
    }
  }
}
