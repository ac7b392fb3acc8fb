package dev.labgate.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Clock;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.llm.ModelReply;
import dev.labgate.internal.sim.Fault;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnoserTest {
  private static final String ID = "run";

  @TempDir Path dir;
  private final Trial trial = Trial.plain();

  private Diagnosis diagnose(String... faults) {
    Stream.of(faults).map(Fault::parse).forEach(trial.faults::add);
    try (Journal journal = Journal.open(dir)) {
      trial.record(journal, ID);
      return Diagnoser.of(journal, ID);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "frozen:thermostat@30s, sensor/frozen, thermostat",
    "offset:thermostat@30s=6, sensor/jump, thermostat",
    "timeout:thermostat-cutoff@30s, link/silent, thermostat-cutoff",
    "jammed:stirrer@30s, actuator/stirrer-jammed, stirrer",
    "runaway:stirrer@30s, actuator/stirrer-runaway, stirrer"
  })
  void namesTheDeviceAndWhenItFailed(String fault, String cause, String device) {
    Diagnosis diagnosis = diagnose(fault);

    assertThat(diagnosis.cause()).isEqualTo(cause);
    assertThat(diagnosis.device()).isEqualTo(device);
    assertThat(diagnosis.timeS()).isBetween(28.0, 34.0);
    assertThat(diagnosis.step()).isBetween(4, 5);
    assertThat(diagnosis.timeline())
        .extracting(CitedEvent::kind)
        .containsSubsequence("decision", CitedEvent.FIRST_SIGN, "trip", "end");
    assertThat(diagnosis.exchanges()).anyMatch(moment -> moment.text().contains(device));
    assertThat(diagnosis.again()).singleElement().asString().contains("--fault " + fault);
  }

  @ParameterizedTest
  @CsvSource({
    "timeout:second-probe@0s, link/silent",
    "error-value:thermometer@0s=85, sensor/error-code",
    "runaway:stirrer@0s, actuator/stirrer-runaway"
  })
  void explainsARunThatNeverGotToADecision(String fault, String cause) {
    Diagnosis diagnosis = diagnose(fault);

    assertThat(diagnosis.cause()).isEqualTo(cause);
    assertThat(diagnosis.step()).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource({"model", "idle"})
  void aLateFaultIsToldTheSameFromTheHoursRoundItAsFromTheWholeRun(String agent) {
    trial.agent = Agents.named(agent).newAgent();
    trial.target = new Target(30, 7.8, 5000, false);
    trial.maxTimeS = 5000;
    Diagnosis diagnosis = diagnose("offset:thermostat@4500s=6");

    assertThat(diagnosis.timeS()).isGreaterThan(4400);
    try (Journal journal = Journal.read(dir)) {
      RunRecord whole = (wanted, reader) -> journal.scan(ID, wanted, reader);
      assertThat(diagnosis.json()).isEqualTo(Diagnoser.of(whole, ID, "").json());
    }
  }

  @Test
  void aRunThatWentWellSaysSoAndMentionsTheProbeThatDiedOnTheWay() {
    Diagnosis diagnosis = diagnose("timeout:ph-meter@20s");

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.WENT_WELL);
    assertThat(diagnosis.others()).extracting(Finding::cause).containsExactly("link/silent");
    assertThat(diagnosis.json().path("layer").isNull()).isTrue();
  }

  @Test
  void aFaultThatASecondProbeCoversIsNotBlamedForABlockedTube() {
    Diagnosis diagnosis = diagnose("garbled:ph-meter@20s", "blocked:base-pump@0s");

    assertThat(diagnosis.cause()).isEqualTo("actuator/no-delivery");
    assertThat(diagnosis.others()).extracting(Finding::cause).containsExactly("link/garbled");
  }

  @Test
  void aSpillThatBothProbesSeeIsNoFaultOfEither() {
    Diagnosis diagnosis = diagnose("state-jump:ph-meter@20s=-4");

    assertThat(diagnosis.outcome()).isEqualTo("tripped");
    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.CANNOT_TELL);
    assertThat(diagnosis.timeline()).extracting(CitedEvent::kind).contains("trip");
  }

  @Test
  void anEmergencyStopOfASoundRunBlamesNothing() {
    trial.meddling =
        interlock ->
            trial.clock.at(
                trial.clock.nanos() + Clock.toNanos(30),
                () ->
                    interlock.trip(
                        new Trip("emergency-stop", "operator", "emergency stop by Ada")));
    trial.file = BenchMistakes.set(trial.file, Setting.HOLD_S, 500);

    Diagnosis diagnosis = diagnose();

    assertThat(diagnosis.reason()).contains("Ada");
    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.STOPPED);
  }

  @Test
  void tooLittleTimeIsConfigurationAndTheCommandGivesMore() {
    trial.maxTimeS = 60;

    Diagnosis diagnosis = diagnose();

    assertThat(diagnosis.cause()).isEqualTo("configuration/time-limit");
    assertThat(diagnosis.again()).singleElement().asString().contains("--max-time 1800s");
  }

  @Test
  void aModelsWordsAreShownAsTextWithItsVersions() {
    trial.byModel = true;
    trial.maxTimeS = 40;
    trial.reply = text -> ModelReply.of("<script>x</script>\u001b[2J");

    Diagnosis diagnosis = diagnose();

    assertThat(diagnosis.cause()).isEqualTo("model-reply/unusable");
    assertThat(diagnosis.versions()).containsKeys("model", "prompt", "prompt_sha256");
    assertThat(String.join("", DiagnosisPage.lines(diagnosis)))
        .contains("<script>")
        .doesNotContain("\u001b");
    try (Journal journal = Journal.read(dir)) {
      assertThat(DiagnosisPage.html(diagnosis, journal))
          .contains("&lt;script&gt;", "<svg")
          .doesNotContain("<script");
    }
  }

  @Test
  void theMeasureSeesNothingThatOnlyASimulationKnows() {
    diagnose("jammed:stirrer@30s");
    StringBuilder all = new StringBuilder();
    try (Journal journal = Journal.read(dir)) {
      FailedRuns.stripped(journal, ID).scan(kind -> true, entry -> all.append(entry.body()));
    }

    assertThat(all)
        .contains("stir_rpm")
        .doesNotContain("jammed", "seed", "simulation", "reference", "\"agent\"");
  }
}
