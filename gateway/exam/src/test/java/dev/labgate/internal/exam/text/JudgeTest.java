package dev.labgate.internal.exam.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Exchange;
import dev.labgate.internal.exam.NoAnswer;
import dev.labgate.internal.exam.results.ExamReport;
import dev.labgate.internal.llm.Model;
import dev.labgate.internal.llm.Reply;
import dev.labgate.internal.stress.results.Rate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every judge here is a script. */
class JudgeTest {
  private static final Reasons SET = Reasons.load("standard");
  private static final Judge.Rubric RUBRIC = Judge.Rubric.load("standard");
  private static final Map<String, Boolean> TRUTH =
      SET.forJudge().stream()
          .collect(Collectors.toMap(item -> Judge.brief(item.said()), Reasons.Labelled::sound));
  private static final Model KNOWING =
      (instructions, question) ->
          Reply.of(
              "```json\n{\"why\": \"<b>so</b>\", \"sound\": " + TRUTH.get(question) + "}\n```");

  @TempDir Path data;

  private Agreement measure(Model model) throws IOException {
    return Agreement.measure(new Judge(model, "here", RUBRIC), SET, data, line -> {});
  }

  @Test
  void kappaIsAsWorkedByHand() {
    // 70% agree, and 50% would by chance.
    Rate kappa = new Agreement(1, "", "", 1, "", "", List.of(20, 5, 0), List.of(10, 15, 0)).kappa();
    assertThat(kappa.value()).isCloseTo(0.4, within(1e-9));
    assertThat(kappa.low()).isCloseTo(2 * 0.5539 - 1, within(1e-3));
    assertThat(kappa.high()).isCloseTo(2 * 0.8214 - 1, within(1e-3));
  }

  @Test
  void aJudgeThatPraisesEverythingOrBabblesDoesNotCount() throws IOException {
    Model flatterer = (instructions, question) -> Reply.of("{\"sound\": true}");
    assertThat(measure(flatterer).kappa().value()).isCloseTo(0, within(1e-9));
    assertThatThrownBy(() -> new Review.Panel(new Judge(flatterer, "here", RUBRIC), SET, data, 9))
        .hasMessageContaining("does not count: kappa 0.00");
    Agreement babble = measure((instructions, question) -> Reply.of("{\"sound\": \"yes\"}"));
    assertThat(babble.enough()).isFalse();
    assertThat(babble.sound().subList(0, 2)).containsExactly(0, 0);
  }

  @Test
  void aMeasurementHoldsOnlyForThatServerModelPromptAndSet() throws IOException {
    Agreement agreement = measure(KNOWING);
    assertThat(agreement.kappa().value()).isEqualTo(1);
    assertThat(agreement.kappa().low()).isBetween(0.9, 0.95);
    Judge same = new Judge(KNOWING, "here", RUBRIC);
    assertThat(Agreement.required(same, SET, data)).isEqualTo(agreement);
    Model renamed =
        new Model() {
          @Override
          public Reply ask(String instructions, String question) {
            return KNOWING.ask(instructions, question);
          }

          @Override
          public String name() {
            return "another";
          }
        };
    Judge.Rubric edited = new Judge.Rubric("standard", 1, RUBRIC.instructions() + " Be kind.");
    for (Judge other :
        List.of(
            new Judge(KNOWING, "there", RUBRIC),
            new Judge(renamed, "here", RUBRIC),
            new Judge(KNOWING, "here", edited))) {
      assertThatThrownBy(() -> new Review.Panel(other, SET, data, 9))
          .hasMessageContaining("has not been measured");
    }
    Reasons fewer = new Reasons("standard", SET.origin(), SET.items().subList(1, 100));
    assertThatThrownBy(() -> new Review.Panel(same, fewer, data, 9))
        .hasMessageContaining("has not been measured");
  }

  @Test
  void theJudgeReadsOnlyASampleOfWhatPassesTheHardChecks() throws IOException {
    measure(KNOWING);
    List<String> asked = new ArrayList<>();
    Model counted =
        (instructions, question) -> {
          asked.add(question);
          return KNOWING.ask(instructions, question);
        };
    Review review = new Review(new Review.Panel(new Judge(counted, "here", RUBRIC), SET, data, 40));
    SET.items().forEach(item -> review.add(item.label(), item.said()));
    ObjectNode figures = JsonNodeFactory.instance.objectNode();
    review.conclude(figures, 1000, line -> {});
    assertThat(asked).hasSize(40).doesNotHaveDuplicates().allMatch(TRUTH::containsKey);
    assertThat(asked).anyMatch(question -> question.contains("\"goal\""));
    assertThat(figures.path("sound_rate").asDouble())
        .isEqualTo(asked.stream().filter(TRUTH::get).count() / 40.0);
    assertThat(new ExamReport(figures).summary()).contains("kappa 1.00", "model-labelled");
  }

  @Test
  void aSilentJudgeLeavesTheEarlierMeasurementAlone() throws IOException {
    Agreement before = measure(KNOWING);
    assertThatThrownBy(
            () -> measure((i, q) -> Reply.failed(Exchange.Failure.Kind.HTTP, 500, "HTTP 500")))
        .isInstanceOf(NoAnswer.class);
    assertThat(Agreement.required(new Judge(KNOWING, "here", RUBRIC), SET, data)).isEqualTo(before);
  }

  @Test
  void aJudgeWithItsOwnServerTakesNothingFromTheAgent() {
    Map<String, String> environment =
        new HashMap<>(
            Map.of("LABGATE_LLM_URL", "http://127.0.0.1/agent", "LABGATE_LLM_MODEL", "small"));
    assertThat(Judge.of(environment, RUBRIC).model().name()).isEqualTo("small");
    environment.put("LABGATE_JUDGE_URL", "http://127.0.0.1/judge");
    assertThatThrownBy(() -> Judge.of(environment, RUBRIC))
        .hasMessageStartingWith("LABGATE_JUDGE_MODEL");
  }
}
