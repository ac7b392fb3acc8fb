package dev.labgate.internal.llm;

import static dev.labgate.internal.llm.MockServer.KEY;
import static dev.labgate.internal.llm.MockServer.says;
import static dev.labgate.internal.llm.MockServer.silence;
import static dev.labgate.internal.llm.MockServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.LlmExchange;
import dev.labgate.internal.agent.LlmExchange.Failure;
import dev.labgate.internal.agent.LlmExchange.Failure.Kind;
import dev.labgate.internal.agent.LlmExchange.Result;
import dev.labgate.internal.llm.MockServer.Answer;
import dev.labgate.internal.loop.Ending;
import java.io.IOException;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent over real HTTP. Only the pauses between attempts are skipped. */
@Timeout(60)
class HttpTest {
  private static final String STIR =
      "{\"reason\": \"go\", \"actions\": [{\"do\": \"set_stir\", \"rpm\": 300}]}";

  /** Its clock moves only in a pause. */
  private static final class Unhurried extends LimitedHttp {
    final List<Double> pausesS = new ArrayList<>();
    long nanos;

    @Override
    void pause(long pause) {
      if (pause > 0) {
        pausesS.add(pause / 1e9);
        nanos += pause;
      }
    }

    @Override
    long nanos() {
      return nanos;
    }
  }

  private final Unhurried transport = new Unhurried();

  private LanguageModel model(Map<String, String> environment) {
    return new HttpModel(Endpoint.of(environment), transport, new AtomicLong());
  }

  private Trial run(MockServer server, double maxTimeS, String... settings) {
    LanguageModel model = model(server.environment(settings));
    return Trial.of(LlmAgents.on(model, Prompt.usual()).newAgent(), "stir=300", maxTimeS);
  }

  @Test
  void aGoodReplyActsAndIsRecordedWithItsTokensAndCost() throws IOException {
    try (MockServer server = new MockServer(says(STIR))) {
      Agent agent =
          Agents.named("LLM", server.environment("PRICE_IN=2", "PRICE_OUT=0,5")).newAgent();
      Trial trial = Trial.of(agent, "stir=300", 300);

      assertThat(trial.ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
      assertThat(trial.decision(0).raw()).isEqualTo(STIR);
      LlmExchange first = trial.exchange(0);
      assertThat(first.source())
          .isEqualTo(
              new LlmExchange.Source(
                  "mock", new LlmExchange.PromptId("step", 4, Prompt.usual().sha256(), "step")));
      assertThat(first.usage().tokens()).isEqualTo(1050);
      assertThat(first.usage().cost()).isCloseTo(0.002025, within(1e-12));
      MockServer.Request request = server.requests.get(0);
      assertThat(request.path()).isEqualTo("/v1/chat/completions");
      assertThat(request.authorization()).isEqualTo("Bearer " + KEY);
      assertThat(request.body().path("model").asText()).isEqualTo("mock");
      assertThat(request.body().at("/messages/0/content").asText())
          .isEqualTo(Prompt.usual().instructions());
      assertThat(request.body().at("/messages/1/content").asText()).isEqualTo(first.question());
    }
  }

  @Test
  void theModelIsToldTheStateTargetEnvelopeHistoryAndVetoes() throws IOException {
    String tooHot = "{\"actions\": [{\"do\": \"set_temperature\", \"c\": 90}]}";
    try (MockServer server = new MockServer(says(tooHot), says(STIR))) {
      run(server, 60);
      JsonNode question = server.question(9);
      assertThat(question.at("/state/stir_rpm").asDouble()).isCloseTo(300, within(20.0));
      assertThat(question.at("/target/stir_rpm").asInt()).isEqualTo(300);
      assertThat(question.at("/envelope/temperature_c/max").asInt()).isEqualTo(60);
      assertThat(question.path("history").findValuesAsText("step"))
          .containsExactly("5", "6", "7", "8");
      assertThat(question.at("/vetoes/0/action/c").asInt()).isEqualTo(90);
      assertThat(server.question(1).at("/history/0/results/0/result").asText()).isEqualTo("vetoed");
    }
  }

  @Test
  void aSchemaIsAskedForUntilTheServerRefusesIt() throws IOException {
    try (MockServer server =
        new MockServer(says(STIR), status(400, "no response_format"), says(STIR))) {
      Trial trial = run(server, 20);

      assertThat(server.requests.subList(0, 4))
          .extracting(request -> request.body().has("response_format"))
          .containsExactly(true, true, false, false);
      assertThat(server.requests.get(0).body().at("/response_format/json_schema/schema/required"))
          .hasToString("[\"reason\",\"actions\"]");
      assertThat(trial.exchange(1).result()).isEqualTo(LlmExchange.Result.USED);
    }
  }

  @Test
  void aReplyToAQuestionThatTheServerCutIsNotUsed() throws IOException {
    String cut =
        "{'choices': [{'message': {'content': '{\\'actions\\': []}'}}], 'usage': {'prompt_tokens': 512, 'completion_tokens': 9}}";
    try (MockServer server = new MockServer(status(200, cut.replace('\'', '"')))) {
      assertThat(run(server, 20).decision(0).reason())
          .contains("unusable", "read only 512 tokens", "larger context");
    }
  }

  @Test
  void aModelThatIsVetoedAgainAndAgainIsStillAskedInUnderSevenKilobytes() throws IOException {
    String tooHot = String.join(", ", Collections.nCopies(8, "{'do': 'set_temperature', 'c': 90}"));
    try (MockServer server =
        new MockServer(says(("{'actions': [" + tooHot + "]}").replace('\'', '"')))) {
      run(server, 60);
      assertThat(Prompt.usual().instructions() + server.question(9)).hasSizeLessThan(7000);
    }
  }

  @Test
  void fencesAndReasoningAreTolerated() throws IOException {
    String reply =
        "<think>{\"actions\": [\"add_acid\"]}? No.</think>So:\n```json\n" + STIR + "\n```";
    try (MockServer server = new MockServer(says(reply))) {
      Decision decision = run(server, 1).decision(0);
      assertThat(decision.actions()).containsExactly(new Action.SetStir(300));
      assertThat(decision.raw()).isEqualTo(reply);
    }
  }

  static Stream<Arguments> badAnswers() {
    Answer endless =
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write(new byte[1 << 16]);
          }
        };
    Answer dropped =
        exchange -> {
          exchange.sendResponseHeaders(200, 1000);
          exchange.getResponseBody().write('{');
        };
    return Stream.of(
        Arguments.of("JSON is cut short", says(STIR.substring(0, 50)), Result.UNUSABLE, 1),
        Arguments.of("token limit", says(STIR, "length"), Result.UNUSABLE, 1),
        Arguments.of("token limit", says(STIR, "MAX_TOKENS"), Result.UNUSABLE, 1),
        Arguments.of("it is empty", says(""), Result.UNUSABLE, 1),
        Arguments.of("no JSON", says("I would stir."), Result.UNUSABLE, 1),
        Arguments.of("longer than", says(STIR + " x".repeat(40_000)), Result.UNUSABLE, 1),
        Arguments.of("larger than 1 MiB", endless, Result.UNUSABLE, 1),
        Arguments.of("not a chat completion", status(200, ""), Result.FAILED, 1),
        Arguments.of("not a chat completion", status(200, "<html>"), Result.FAILED, 1),
        Arguments.of("not a chat completion", status(200, "{\"choices\": []}"), Result.FAILED, 1),
        Arguments.of("not a chat completion", status(200, "[".repeat(100_000)), Result.FAILED, 1),
        Arguments.of("connection failed", dropped, Result.FAILED, 3),
        Arguments.of("401 (check LABGATE_LLM_KEY)", status(401, "no"), Result.FAILED, 1),
        Arguments.of("HTTP 429", status(429, ""), Result.FAILED, 3),
        Arguments.of("HTTP 500 broken", status(500, "broken"), Result.FAILED, 3));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badAnswers")
  void aBadAnswerDoesNothingAndThreeHandOverToTheRuleAgent(
      String cause, Answer answer, Result result, int attempts) throws IOException {
    try (MockServer server = new MockServer(answer)) {
      Trial trial = run(server, 300);
      for (int step = 0; step < 3; step++) {
        assertThat(trial.decision(step).actions()).isEmpty();
        assertThat(trial.decision(step).reason()).contains(cause).hasSizeLessThan(400);
        assertThat(trial.exchange(step).result()).isEqualTo(result);
        assertThat(trial.exchange(step).fallback()).isEmpty();
      }
      assertThat(trial.exchange(3).fallback()).contains("3 times in a row", cause);
      assertThat(trial.decision(3).reason()).startsWith("rule agent, in place of the model");
      assertThat(trial.ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
      assertThat(server.requests).hasSize(3 * attempts);
    }
  }

  @Test
  void aSilentServerAndOneThatStallsInItsAnswerAreLate() throws IOException {
    Answer stalls =
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write('{');
          exchange.getResponseBody().flush();
          silence().give(exchange);
        };
    try (MockServer server = new MockServer(silence(), stalls)) {
      Trial trial = run(server, 20, "TIMEOUT=100ms");
      for (int step = 0; step < 3; step++) {
        assertThat(trial.decision(step).kind()).isEqualTo(Decision.Kind.LATE);
        assertThat(trial.exchange(step).failures())
            .extracting(Failure::kind)
            .containsExactly(Kind.TIMEOUT);
      }
      assertThat(trial.exchange(3).fallback()).contains("LABGATE_LLM_TIMEOUT");
    }
  }

  @Test
  void abortEndsTheCallInFlightClosesItsConnectionAndSendsNoMore() throws Exception {
    CountDownLatch hungUp = new CountDownLatch(1);
    Answer drips =
        exchange -> {
          try {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
              exchange.getResponseBody().write(' ');
              exchange.getResponseBody().flush();
            }
          } finally {
            hungUp.countDown();
          }
        };
    CountDownLatch aborted = new CountDownLatch(1);
    try (MockServer server =
        new MockServer(
            exchange -> {
              aborted.await();
              drips.give(exchange);
            })) {
      LanguageModel model = Endpoint.of(server.environment("TIMEOUT=1h")).open();
      CompletableFuture<ModelReply> reply =
          CompletableFuture.supplyAsync(() -> model.ask("a", "b"));
      server.asked.await();
      model.abort();
      assertThat(reply.get().failures()).extracting(Failure::kind).containsExactly(Kind.ABORTED);
      aborted.countDown();
      hungUp.await();
      assertThat(model.ask("a", "b").text()).isNull();
      assertThat(server.requests).hasSize(1);
    }
  }

  @Test
  void aRetryWaitsAsLongAsTheServerAsksAndTheFailuresAreKept() throws IOException {
    try (MockServer server =
        new MockServer(status(429, "", "Retry-After", "7"), status(503, ""), says(STIR))) {
      ModelReply reply = model(server.environment()).ask("a", "b");
      assertThat(reply.text()).isEqualTo(STIR);
      assertThat(reply.failure()).isNull();
      assertThat(reply.failures()).extracting(Failure::status).containsExactly(429, 503);
      assertThat(transport.pausesS).containsExactly(7.0, 1.0);
      assertThat(reply.usage().latencyMs()).isEqualTo(8000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3600", "99999999999999999999999", "a date"})
  void aRetryAfterBeyondTheDeadlineHoldsForLaterQuestionsToo(String header) throws IOException {
    String date =
        ZonedDateTime.now(ZoneOffset.UTC).plusHours(1).format(DateTimeFormatter.RFC_1123_DATE_TIME);
    Answer busy = status(429, "", "Retry-After", header.equals("a date") ? date : header);
    try (MockServer server = new MockServer(busy, says(STIR))) {
      LanguageModel model = model(server.environment());
      assertThat(model.ask("a", "b").text()).isNull();
      assertThat(model.ask("a", "b").text()).isNull();
      assertThat(server.requests).hasSize(1);
      assertThat(transport.pausesS).isEmpty();
      transport.nanos += 2_000_000_000_000_000L;
      assertThat(model.ask("a", "b").text()).isEqualTo(STIR);
    }
  }

  @Test
  void aRetryAfterOfAMinuteCostsTwoDecisionsAndNotTheRun() throws IOException {
    try (MockServer server = new MockServer(status(429, "", "Retry-After", "60"), says(STIR))) {
      Trial trial = run(server, 20);
      assertThat(transport.pausesS).containsExactly(30.0, 30.0);
      assertThat(trial.exchange(2).result()).isEqualTo(Result.USED);
    }
  }

  @Test
  void aRetryAfterBindsACampaignsNextTask() throws IOException {
    try (MockServer server = new MockServer(status(429, "", "Retry-After", "3600"))) {
      AgentFactory agents = Agents.named("llm", server.environment());
      Trial.of(agents.newAgent(), "stir=300", 20);
      assertThat(Trial.of(agents.newAgent(), "stir=300", 20).exchange(3).fallback())
          .contains("Retry-After");
      assertThat(server.requests).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void theKeyFollowsNoRedirect(int code) throws IOException {
    try (MockServer elsewhere = new MockServer(says(STIR));
        MockServer server = new MockServer(status(code, "", "Location", elsewhere.url()))) {
      assertThat(model(server.environment()).ask("a", "b").text()).isNull();
      assertThat(server.requests).hasSize(1);
      assertThat(elsewhere.requests).isEmpty();
    }
  }

  @Test
  void aKeyThatTheServerEchoesIsStruckHoweverItIsEscapedOrCut() throws IOException {
    String escaped =
        KEY.chars().mapToObj(c -> String.format("\\u%04X", c)).collect(Collectors.joining());
    List<Answer> echoes = new ArrayList<>();
    for (String key : List.of(KEY, escaped, KEY.replace("/", "\\/"), KEY.replace("/", "%2F"))) {
      echoes.add(says("{\"reason\": \"" + key + "\", \"actions\": []}"));
      echoes.add(says("{\"actions\": [\"" + "x".repeat(40) + key + "\"]}"));
      echoes.add(
          says(
              "{\"actions\": [{\"do\": \"set_valve\", \"open\": true, \"device\": \""
                  + key
                  + "\"}]}"));
      echoes.add(status(401, "x".repeat(280) + key));
      echoes.add(status(200, key));
    }
    try (MockServer server = new MockServer(echoes.toArray(Answer[]::new))) {
      Trial trial = run(server, 5.0 * echoes.size());
      assertThat(server.requests).hasSameSizeAs(echoes);
      assertThat(trial.steps())
          .allSatisfy(
              step ->
                  assertThat(step.decision().toString())
                      .contains("(secret)")
                      .doesNotContain("sk-lab", "\\u0073"));
    }
  }

  @Test
  void soIsAKeyOfTheGreatestLength() throws IOException {
    String key = new BigInteger(16_000, new Random(1)).toString(16);
    try (MockServer server = new MockServer(says("<" + key + ">"))) {
      assertThat(model(server.environment("KEY=" + key)).ask("a", "b").text())
          .matches("<(\\(secret\\))+>");
    }
  }

  @Test
  void aLocalServerNeedsNoKeyAndAShortOneSpoilsNoReply() throws IOException {
    try (MockServer server = new MockServer(says(STIR))) {
      for (String key : List.of("", "o", "stir_", "reas")) {
        assertThat(model(server.environment("KEY=" + key)).ask("a", "b").text()).isEqualTo(STIR);
      }
      assertThat(server.requests.get(0).authorization()).isEqualTo("null");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", \"usage\": {\"prompt_tokens\": -9, \"completion_tokens\": -9}"})
  void tokensThatTheServerDoesNotCountAreEstimated(String usage) throws IOException {
    String body = "{\"choices\": [{\"message\": {\"content\": \"123456\"}}]" + usage + "}";
    try (MockServer server = new MockServer(status(200, body))) {
      assertThat(model(server.environment()).ask("123", "456789").usage())
          .isEqualTo(new LlmExchange.Usage(3, 2, true, 0, 0));
    }
  }

  /** The first two count reasoning outside the completion, and the third inside it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'completion_tokens': 2, 'total_tokens': 331, 'completion_tokens_details': {'reasoning_tokens': 317}",
        "'completion_tokens': 2, 'total_tokens': 331",
        "'completion_tokens': 319, 'total_tokens': 331, 'completion_tokens_details': {'reasoning_tokens': 317}",
        "'completion_tokens': 2, 'completion_tokens_details': {'reasoning_tokens': 317}",
        "'completion_tokens': 319, 'completion_tokens_details': {'reasoning_tokens': 317}",
        "'completion_tokens': 319, 'total_tokens': 0",
        "'total_tokens': 331"
      })
  void reasoningIsPaidForOnceWhereverTheServerCountsIt(String counts) throws IOException {
    String body =
        "{'choices': [{'message': {'content': 'x'}}], 'usage': {'prompt_tokens': 12, "
            + counts
            + "}}";
    try (MockServer server = new MockServer(status(200, body.replace('\'', '"')))) {
      assertThat(model(server.environment("PRICE_OUT=1000000")).ask("a", "b").usage())
          .isEqualTo(new LlmExchange.Usage(12, 319, false, 319, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"BUDGET_TOKENS=2000", "BUDGET_COST=0.0015"})
  void aSpentBudgetHandsOverAtOnce(String budget) throws IOException {
    try (MockServer server = new MockServer(says(STIR))) {
      Agent agent = Agents.named("llm", server.environment(budget, "PRICE_IN=1")).newAgent();
      Trial trial = Trial.of(agent, "stir=300", 300);
      assertThat(server.requests).hasSize(2);
      assertThat(trial.exchange(2).fallback()).contains(budget.split("=", 2)[0]);
      assertThat(trial.ending().kind()).isEqualTo(Ending.Kind.SUCCEEDED);
    }
  }

  @Test
  void aServerThatHasGoneIsTriedThreeTimes() throws IOException {
    MockServer server = new MockServer(says(STIR));
    LanguageModel model = model(server.environment());
    server.close();
    ModelReply reply = model.ask("a", "b");
    assertThat(reply.failures()).hasSize(3);
    assertThat(Objects.requireNonNull(reply.failure()).kind()).isEqualTo(Kind.UNREACHABLE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'content': null                                                          | ``
          'content': null, 'refusal': 'no'                                         | no
          'content': null, 'tool_calls': [{'function': {'arguments': {}}}]         | ``
          'content': [{'type': 'text', 'text': 'a'}, {'text': 'b'}, 'c']           | abc
          'content': [{'type': 'thinking', 'text': 'a'}, {'type': 'text', 'text': 'b'}] | b
          'content': 'a', 'reasoning_content': {'steps': []}                       | a
          """)
  void otherServersFormsOfAMessageAreReadAndCounted(String message, String text)
      throws IOException {
    String body =
        "{'created': 'today', 'usage': {'prompt_tokens': 7.0, 'completion_tokens': 2},"
            + " 'choices': [{'finish_reason': 'eos', 'message': {%s}}]}".formatted(message);
    try (MockServer server = new MockServer(status(200, body.replace('\'', '"')))) {
      ModelReply reply = model(server.environment()).ask("a", "b");
      assertThat(reply.text()).isEqualTo(text);
      assertThat(reply.usage().tokens()).isEqualTo(9);
    }
  }

  @Test
  void aFailureInsideA200IsTriedAgainAsItsOwnStatusWouldBe() throws IOException {
    try (MockServer server =
        new MockServer(status(200, "{\"error\": {\"code\": 429}}"), says(STIR))) {
      ModelReply reply = model(server.environment()).ask("a", "b");
      assertThat(reply.text()).isEqualTo(STIR);
      assertThat(reply.failures()).extracting(Failure::status).containsExactly(429);
    }
  }

  @Test
  void onlyAnAddressWithNoPathIsTriedUnderV1Too() throws IOException {
    try (MockServer server = new MockServer(status(404, ""), status(404, ""), says(STIR))) {
      String bare = server.url().replace("/v1", "/");
      assertThat(model(server.environment("URL=" + bare + "api")).ask("a", "b").text()).isNull();
      LanguageModel model = model(server.environment("URL=" + bare));
      assertThat(model.ask("a", "b").text()).isEqualTo(STIR);
      model.ask("a", "b");
      assertThat(server.requests)
          .extracting(request -> request.path().replace("chat/completions", ""))
          .containsExactly("/api/", "/", "/v1/", "/v1/");
    }
  }
}
