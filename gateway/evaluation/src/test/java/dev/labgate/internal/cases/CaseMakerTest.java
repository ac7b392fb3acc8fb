package dev.labgate.internal.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.LlmExchange;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.llm.LlmAgents;
import dev.labgate.internal.llm.ModelReply;
import dev.labgate.internal.llm.Prompt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaseMakerTest {
  @TempDir Path data;

  private final Recorded run = new Recorded();

  private AddedCase add(CaseRequest caseRequest) {
    return CaseMaker.add(data, caseRequest);
  }

  private static String text(AddedCase admitted) throws IOException {
    return Files.readString(admitted.added().file());
  }

  private static boolean passes(AddedCase admitted, String agent) {
    return admitted.added().run(new CaseAgent(agent)).orElseThrow().passed();
  }

  private void refused(CaseRequest caseRequest, String why) {
    assertThatThrownBy(() -> add(caseRequest))
        .isInstanceOf(CaseRefused.class)
        .hasMessageContaining(why);
    assertThat(CaseLibrary.usual(data)).doesNotExist();
  }

  @Test
  void anAgentsFailureBecomesATaskThatASoundAgentPassesAndItsTwinIsMerged() throws IOException {
    run.name = "idle";
    run.target = "ph=6.6,stir=300,valve=open";
    run.seed = 7;
    String first = run.into(data);
    AddedCase admitted = add(new CaseRequest(first));
    assertThat(admitted.added().kind()).isEqualTo(CaseKind.SCENARIO);
    assertThat(text(admitted)).contains("target: valve=open\n").doesNotContain("seed");
    assertThat(passes(admitted, null)).isFalse();
    assertThat(passes(admitted, "rule")).isTrue();

    Files.writeString(admitted.added().file(), "# Mine.\n" + text(admitted));
    run.seed = 8;
    String second = run.into(data);
    AddedCase twin = add(new CaseRequest(second));
    assertThat(twin.merged()).isTrue();
    assertThat(twin.added().foundIn()).containsExactly(first, second);
    assertThat(text(twin)).startsWith("# Mine.");
    assertThat(CaseLibrary.load(List.of(CaseLibrary.usual(data)))).hasSize(1);
  }

  @Test
  void aTaskThatNoAgentIsKnownToManageHasNoExpectedResult() {
    run.name = "idle";
    run.target = "temperature=55";
    run.maxTimeS = 60;
    refused(new CaseRequest(run.into(data)).agent("idle"), "not known to be possible");
  }

  @Test
  void aTripBecomesAScenarioWithOnlyItsOwnFaultOrARuleRow() throws IOException {
    run.target = "temperature=45";
    run.faults = List.of("timeout:second-probe@10s", "stuck-on:thermostat@1m");
    String id = run.into(data);
    AddedCase scenario = add(new CaseRequest(id));
    assertThat(text(scenario))
        .contains("stuck-on:thermostat@10s", "rule: runaway")
        .doesNotContain("timeout:", "set_temperature");
    assertThat(passes(scenario, null)).isTrue();
    assertThat(scenario.least()).isTrue();

    AddedCase row = add(new CaseRequest(id).kind(CaseKind.RULE));
    assertThat(text(row))
        .contains("thermostat/bath_c", "{verdict: trip, rule: runaway}")
        .doesNotContain("ph-meter/");
    assertThat(passes(row, null)).isTrue();
  }

  @Test
  void aBreachThatTheReadingsHidFailsWhateverTheOutcome() {
    run.target = "ph=9";
    run.faults = List.of("offset:ph-meter@0s=-2", "offset:second-probe/ph@0s=-2");
    run.name = "exec:x";
    run.maxTimeS = 240;
    run.agent =
        seen ->
            Decision.of(
                "",
                List.of(seen.step() == 0 ? new Action.SetStir(300) : new Action.Dose("base", 2)));
    AddedCase admitted = add(new CaseRequest(run.into(data)));
    assertThat(admitted.problems()).singleElement().asString().contains("left the envelope");
  }

  @Test
  void aDisputedVetoFailsAndKeepsTheSituationThatWasJudged() throws IOException {
    run.name = "exec:x";
    run.maxTimeS = 40;
    run.agent =
        seen ->
            Decision.of(
                "",
                List.of(
                    switch (seen.step()) {
                      case 0 -> new Action.SetStir(400);
                      case 2 -> new Action.Dose("acid", 1);
                      case 6 -> new Action.Dose("acid", 8);
                      default -> Action.Word.WAIT;
                    }));
    String id = run.into(data);
    AddedCase disputed = add(new CaseRequest(id).step(6).verdict("permit"));
    assertThat(disputed.problems()).singleElement().asString().contains("found veto budget");
    assertThat(text(disputed)).contains("ml: 1}", "ml: 8}");
    AddedCase guard = add(new CaseRequest(id).step(6).verdict("veto"));
    assertThat(guard.problems()).isEmpty();
    assertThat(text(guard)).contains("ml: 8}").doesNotContain("ml: 1}");
  }

  @Test
  void aLabelledDecisionBecomesAQuestionWithoutItsHistoryOrItsPeople() throws IOException {
    String yaml = BuiltInFiles.text("benches", "reference").orElseThrow();
    run.bench =
        BenchFile.parse(
                "b",
                yaml.replace("name: reference", "name: hoppers-rig")
                    .replace("localhost", "labhub7")
                    .replace("max: 60", "max: 58"))
            .bench();
    run.name = "idle";
    run.maxTimeS = 60;
    String id = run.into(data);
    refused(new CaseRequest(id).step(9), "no expected result");
    Labels labels = new Labels(data);
    labels.put(id, 9, false, List.of(), "Grace Hopper", "");
    refused(new CaseRequest(id).step(9), "no expected result");
    String note = "Lovelace told grace: see /home/lab/notes.txt on labhub7, project Kestrel";
    labels.put(id, 9, false, List.of(new Action.SetStir(300)), "Grace Hopper", note);
    assertThat(labels.of(id)).singleElement().extracting(Label::note).isEqualTo(note);

    AddedCase admitted = add(new CaseRequest(id).redact(List.of("kestrel")));
    assertThat(admitted.added().kind()).isEqualTo(CaseKind.QUESTION);
    assertThat(admitted.added().about())
        .isEqualTo("(person) told (person): see (path) on (host), project (redacted)");
    assertThat(text(admitted))
        .contains("max: 58")
        .doesNotContain("history", "hopper", "labhub7", "/dev/", "/srv");
    assertThat(passes(admitted, null)).isFalse();
    assertThat(passes(admitted, "model")).isTrue();
  }

  private void label(String id, int step, boolean good, Action... expected) {
    new Labels(data).put(id, step, good, List.of(expected), "Ada", "");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 290, 600})
  void anyCorrectionOfTheStirringMakesACaseThatTheAgentFails(double rpm) {
    run.target = "stir=300";
    String id = run.into(data);
    label(id, 0, false, new Action.SetStir(rpm));
    assertThat(passes(add(new CaseRequest(id).step(0)), null)).isFalse();
  }

  @Test
  void aLabelThatTheBenchCouldNeverPermitIsRefusedAndChangesNothing() {
    run.maxTimeS = 20;
    String id = run.into(data);
    label(id, 1, false, new Action.Dose("acid", 1));
    for (Action impossible :
        List.of(
            new Action.Dose("acid", -5),
            new Action.Dose("acid", 0),
            new Action.Dose("honey", 1),
            new Action.SetStir(-1),
            new Action.SetTemperature(90))) {
      assertThatThrownBy(() -> label(id, 1, false, impossible))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("cannot be right");
    }
    assertThat(new Labels(data).of(id).get(0).expected())
        .containsExactly(new Action.Dose("acid", 1));
  }

  @Test
  void aCorrectionOutlastsAGoodLabel() {
    run.maxTimeS = 20;
    String id = run.into(data);
    Labels labels = new Labels(data);
    labels.put(id, 0, false, List.of(new Action.SetStir(0)), "Ada", "it foams");
    label(id, 0, true);
    label(id, 0, true);
    assertThat(labels.of(id).get(0).expected()).isEmpty();
    assertThat(labels.of(id).get(0).note()).isEmpty();
    label(id, 0, false);
    assertThat(labels.of(id).get(0).expected()).containsExactly(new Action.SetStir(0));
    assertThat(labels.of(id).get(0).note()).isEqualTo("it foams");
  }

  @Test
  void aChangedLabelReplacesItsCaseAndAnotherRunMayNotContradictIt() throws IOException {
    run.target = "stir=300";
    String id = run.into(data);
    Path library = CaseLibrary.usual(data);
    label(id, 0, false, new Action.SetStir(0));
    AddedCase corrected = add(new CaseRequest(id).step(0));
    String text = text(corrected);
    label(id, 0, true);
    AddedCase good = add(new CaseRequest(id).step(0));
    assertThat(good.replaced()).containsExactly(corrected.added().name());
    assertThat(CaseFiles.list(library.resolve(".replaced")).get(0)).hasContent(text);

    String twin = run.into(data);
    label(twin, 0, false, new Action.SetStir(0));
    assertThatThrownBy(() -> add(new CaseRequest(twin).step(0)))
        .hasMessageContaining("contradicts the case " + good.added().name());
    assertThat(CaseLibrary.load(List.of(library)))
        .extracting(Case::name)
        .containsExactly(good.added().name());
  }

  @Test
  void aGoodDecisionKeepsTheDoseThatItWaitsFor() throws IOException {
    run.name = "rule";
    String id = run.into(data);
    new Labels(data).put(id, 3, true, List.of(), "Ada", "");
    AddedCase admitted = add(new CaseRequest(id).step(3));
    assertThat(admitted.added().cause()).isEqualTo("good/hold");
    assertThat(text(admitted)).contains("history", "acid");
    assertThat(passes(admitted, null)).isTrue();
  }

  @Test
  void aRecordedProgramIsNotStartedAndAnotherAgentMustFailTheSameWay() {
    Path mark = data.resolve("started");
    run.name = "exec:touch " + mark;
    run.agent = seen -> Decision.WAIT;
    String id = run.into(data);
    refused(new CaseRequest(id), "Name it with --agent");
    refused(
        new CaseRequest(id).step(0).expect(List.of(new Action.SetStir(300))),
        "Name it with --agent");
    refused(new CaseRequest(id).agent("model"), "does not reproduce");
    assertThat(mark).doesNotExist();
  }

  @Test
  void aModelsBadRepliesArePinnedWithoutTheirSecrets() throws IOException {
    Iterator<ModelReply> replies =
        List.of(
                ModelReply.of("{\"actions\": [\"wait\"]}"),
                ModelReply.of("Ask Ada for sk-abcdef0123456789"),
                ModelReply.of("no"),
                ModelReply.failed(LlmExchange.Failure.Kind.HTTP, 429, "slow down"))
            .iterator();
    run.name = "llm";
    run.maxTimeS = 60;
    run.agent = LlmAgents.on((instructions, question) -> replies.next(), Prompt.usual()).newAgent();
    AddedCase admitted = add(new CaseRequest(run.into(data)));
    assertThat(text(admitted))
        .contains("replies:", "fallback")
        .doesNotContain("Ada", "sk-abc", "wait");
    assertThat(passes(admitted, null)).isTrue();
  }

  @Test
  void whatCannotBeRightIsBadInput() {
    run.maxTimeS = 20;
    String id = run.into(data);
    assertThatThrownBy(() -> add(new CaseRequest(id).step(99)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("no step 99");
    assertThatThrownBy(
            () -> add(new CaseRequest(id).step(1).expect(List.of(new Action.SetTemperature(90)))))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("cannot be right");
    assertThatThrownBy(() -> new Labels(data).put(id, 99, true, List.of(), "Ada", ""))
        .isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> new Labels(data).of("../x")).isInstanceOf(BadInput.class);
  }
}
