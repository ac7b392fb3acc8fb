package dev.labgate.internal.llm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.sim.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanningAgainTest {
  private static final String FIRST = "{'temperature_c': 30, 'hold_s': 900}";
  private static final String ADDED = "{'temperature_c': 28, 'hold_s': 0}, " + FIRST;

  private final List<JsonNode> questions = new ArrayList<>();

  /** The stirrer is silent for a while, which holds the heating. */
  private Trial run(Goal.Reviewer reviewer, String fault, String... plans) {
    LanguageModel model =
        (instructions, question) -> {
          questions.add(DecisionReader.json(question));
          String plan = plans[Math.min(questions.size(), plans.length) - 1];
          return ModelReply.of(("{'reason': 'r', 'plan': [" + plan + "]}").replace('\'', '"'));
        };
    Agent agent =
        LlmAgents.on(model, Prompt.load("plan"))
            .toward(new Goal("warm it", 7200, reviewer))
            .newAgent();
    Rig rig =
        new Rig(Trial.BENCH, 1).faults(fault.isEmpty() ? List.of() : List.of(Fault.parse(fault)));
    return Trial.on(rig, agent, "", 7200);
  }

  private Trial troubled(Goal.Reviewer reviewer, String second) {
    return run(reviewer, "timeout:stirrer@700s=40", FIRST, second, FIRST);
  }

  @Test
  void aPlanThatMeetsNoTroubleIsAskedForOnce() {
    assertThat(run(null, "", FIRST).ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
    assertThat(questions).hasSize(1);
  }

  @Test
  void afterAHoldTheModelIsToldAndItsNewPlanIsCarriedOut() {
    Trial trial = troubled(null, ADDED);

    JsonNode again =
        questions.stream()
            .filter(each -> each.path("trouble").toString().contains("a hold has ended"))
            .findFirst()
            .orElseThrow();
    assertThat(again.has("holds") && !again.path("holds").isEmpty()).isFalse();
    assertThat(questions.get(1).at("/plan/0/temperature_c").asInt()).isEqualTo(30);
    assertThat(trial.steps()).anyMatch(step -> step.decision().reason().contains("temperature=28"));
    assertThat(trial.ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'temperature_c': 30, 'hold_s': 1}",
        "{'temperature_c': 26}",
        "{'temperature_c': 99}, " + FIRST,
        "nonsense"
      })
  void aNewPlanThatTrimsTheGoalOrCannotBeUsedLeavesTheOldOne(String second) {
    Trial trial = troubled(null, second);

    assertThat(trial.steps())
        .anyMatch(step -> step.decision().reason().startsWith("the plan stands"));
    assertThat(trial.ending().message())
        .isEqualTo("the plan was carried out: temperature=30 for 15 min");
  }

  @Test
  void theModelMayGiveTheGoalUp() {
    assertThat(troubled(null, "").ending().message()).contains("declined the goal");
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(booleans = {true, false})
  void whoAgreedToThePlanMustAgreeToItsChangeAndTheOldGoesOnMeanwhile(Boolean yes) {
    Trial trial =
        troubled(
            plan ->
                !plan.contains("28")
                    ? new Goal.Answer(true, "Ada")
                    : yes == null ? null : new Goal.Answer(yes, "Ada"),
            ADDED);

    assertThat(
            trial.steps().stream()
                .anyMatch(step -> step.decision().reason().contains("temperature=28")))
        .isEqualTo(Boolean.TRUE.equals(yes));
    assertThat(
            trial.steps().stream().anyMatch(step -> step.decision().exchange().plan().size() == 2))
        .as("recorded as the run's plan")
        .isEqualTo(Boolean.TRUE.equals(yes));
    assertThat(trial.ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
  }

  @Test
  void aVetoAndALostTargetAreNewsOnceAndAMinuteApart() {
    Observation seen = run(null, "", FIRST).steps().get(0).observation();
    List<ActionResult> vetoed =
        Trial.of(any -> Decision.of("", List.of(new Action.SetTemperature(99))), "", 20)
            .steps()
            .get(1)
            .observation()
            .last();
    PlanTrouble trouble = new PlanTrouble();

    List<Integer> told =
        Stream.of(0, 30, 60, 200)
            .map(
                timeS ->
                    new Observation(
                        0,
                        timeS,
                        seen.state(),
                        seen.target(),
                        seen.bench(),
                        vetoed,
                        List.of(),
                        seen.drive(),
                        seen.sensors(),
                        Map.of()))
            .map(now -> trouble.see(now, now.timeS() > 0).size())
            .toList();

    assertThat(told).containsExactly(1, 0, 1, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "11000, 2048, true",
    "15000, 2050, true",
    "24000, 4096, true",
    "7000, 2048, false",
    "9000, 2600, false",
    "9000, 600, false"
  })
  void aCountThatIsAContextAndTooSmallForTheQuestionMeansThatItWasCut(
      int characters, int tokens, boolean cut) {
    CutPrompts prompts = new CutPrompts();
    assertThat(prompts.wasCut(characters, tokens)).isEqualTo(cut);
    assertThat(prompts.wasCut(characters + 300, tokens)).isEqualTo(cut || tokens == 2048);
  }
}
