package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Clock;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.agent.LlmExchange.Failure;
import dev.labgate.internal.agent.LlmExchange.Failure.Kind;
import dev.labgate.internal.agent.LlmExchange.Usage;
import dev.labgate.internal.files.Numbers;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A model on a server. One question has one deadline, and a few attempts within it. */
final class HttpModel implements LanguageModel {
  private static final int ATTEMPTS = 3;
  private static final double FIRST_PAUSE_S = 0.5;
  private static final double LONGEST_PAUSE_S = 1e6;
  private static final Set<Integer> NOT_UNDERSTOOD = Set.of(400, 422, 501);
  private static final int EXCERPT = 300;
  private static final int CHARACTERS_A_TOKEN = 3;

  private final Endpoint endpoint;
  private final LimitedHttp transport;
  private final KeyMask mask;
  private final ChatCompletions chat;
  private final AtomicLong notBeforeNanos;
  private long deadlineNanos;
  private @Nullable Failure refusal;
  private String body = "";
  private boolean underV1;
  private final CutPrompts cutPrompts = new CutPrompts();
  private @Nullable JsonNode schema;
  private boolean schemaRefused;

  HttpModel(Endpoint endpoint, LimitedHttp transport, AtomicLong notBeforeNanos) {
    this.endpoint = endpoint;
    this.transport = transport;
    mask = new KeyMask(endpoint.key());
    chat = new ChatCompletions(endpoint, this::send);
    this.notBeforeNanos = notBeforeNanos;
  }

  @Override
  public ModelReply ask(String instructions, String question, JsonNode wanted) {
    schema = schemaRefused ? null : wanted;
    try {
      return ask(instructions, question);
    } finally {
      schema = null;
    }
  }

  @Override
  public ModelReply ask(String instructions, String question) {
    long askedNanos = transport.nanos();
    deadlineNanos = askedNanos + Clock.toNanos(endpoint.timeoutS());
    List<Failure> failures = new ArrayList<>();
    while (failures.size() < ATTEMPTS && awaitTurn()) {
      refusal = null;
      try {
        ChatResponse response = chat.ask(instructions, question);
        return reply(response, instructions.length() + question.length(), askedNanos, failures);
      } catch (RuntimeException e) {
        // LangChain4j wraps what the wire throws, and its own messages quote the answer.
        Failure failure =
            refusal != null
                ? refusal
                : new Failure(Kind.PROTOCOL, 200, "not a chat completion: " + excerpt(body));
        failures.add(failure);
        if (!mayPass(failure)) {
          break;
        }
        if (failures.size() < ATTEMPTS) {
          waitAtLeast(FIRST_PAUSE_S * failures.size());
        }
      }
    }
    if (failures.isEmpty()) {
      failures.add(
          new Failure(Kind.TIMEOUT, 0, "not asked, since the server's Retry-After has not passed"));
    }
    return new ModelReply(null, new Usage(0, 0, false, 0, msSince(askedNanos)), failures);
  }

  @Override
  public String name() {
    return endpoint.model();
  }

  @Override
  public void abort() {
    transport.abort();
  }

  /**
   * A wait that outlasts this question binds the next ones too. One that would end before the rule
   * agent takes over is sat out, or a simulation would use up its questions in no time.
   */
  private boolean awaitTurn() {
    long turnNanos = notBeforeNanos.get();
    long overNanos = turnNanos - deadlineNanos;
    if (overNanos < (LlmAgent.STRIKES - 1) * Clock.toNanos(endpoint.timeoutS())) {
      transport.pause((overNanos < 0 ? turnNanos : deadlineNanos) - transport.nanos());
    }
    return overNanos < 0;
  }

  private String send(HttpRequest request) {
    LimitedHttp.Answer answer;
    try {
      answer = post(request);
      if (answer.status() == 404 && !underV1 && endpoint.isBare()) {
        underV1 = true;
        answer = post(request);
        underV1 = answer.status() != 404;
      }
      // No server says beforehand whether it takes a schema.
      if (schema != null
          && NOT_UNDERSTOOD.contains(ServerVariations.status(answer.status(), answer.body()))) {
        schema = null;
        answer = post(request);
        schemaRefused = ServerVariations.status(answer.status(), answer.body()) / 100 == 2;
      }
    } catch (LimitedHttp.NoAnswer none) {
      throw refuse(
          none.kind,
          0,
          none.kind == Kind.TIMEOUT
              ? "no answer within "
                  + Numbers.plain(endpoint.timeoutS())
                  + " s (LABGATE_LLM_TIMEOUT)"
              : excerpt(String.valueOf(none.getMessage())));
    }
    body = answer.body();
    int status = ServerVariations.status(answer.status(), body);
    if (status / 100 != 2) {
      waitAtLeast(secondsIn(answer.retryAfter().strip()));
      throw refuse(
          Kind.HTTP, status, ("HTTP " + status + advice(status) + " " + excerpt(body)).strip());
    }
    return ServerVariations.plain(body);
  }

  private LimitedHttp.Answer post(HttpRequest request) {
    return transport.post(
        underV1 ? endpoint.url() + "/v1/chat/completions" : request.url(),
        request.headers(),
        schema == null ? request.body() : ServerVariations.withSchema(request.body(), schema),
        deadlineNanos - transport.nanos());
  }

  private RuntimeException refuse(Kind kind, int status, String message) {
    refusal = new Failure(kind, status, message);
    return new IllegalStateException(message);
  }

  private ModelReply reply(
      ChatResponse response, int sent, long askedNanos, List<Failure> failures) {
    String whole = Objects.requireNonNullElse(response.aiMessage().text(), "");
    String text = mask.strike(whole);
    if (text.length() > DecisionReader.MAX_LENGTH) {
      text = text.substring(0, EXCERPT);
      failures.add(
          new Failure(
              Kind.TOO_LARGE, 0, "it is longer than " + DecisionReader.MAX_LENGTH + " characters"));
    } else if (response.finishReason() == FinishReason.LENGTH) {
      failures.add(new Failure(Kind.TOO_LARGE, 0, "the server cut it short at its token limit"));
    }
    TokenUsage counted = response.tokenUsage();
    Integer countIn = counted == null ? null : counted.inputTokenCount();
    Integer countOut = counted == null ? null : counted.outputTokenCount();
    // A server that counts nothing must not make the budget endless.
    boolean estimated = countIn == null || countOut == null || countIn <= 0 || countOut < 0;
    long in = countIn == null || estimated ? sent / CHARACTERS_A_TOKEN : countIn;
    long out = countOut == null || estimated ? whole.length() / CHARACTERS_A_TOKEN : countOut;
    if (!estimated && cutPrompts.wasCut(sent, in)) {
      failures.add(
          new Failure(
              Kind.TOO_LARGE,
              0,
              "the server read only "
                  + in
                  + " tokens of a question of "
                  + sent
                  + " characters; give the model a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH=8192)"));
    }
    return new ModelReply(
        text, new Usage(in, out, estimated, endpoint.cost(in, out), msSince(askedNanos)), failures);
  }

  private void waitAtLeast(double seconds) {
    long until = transport.nanos() + Clock.toNanos(Math.min(seconds, LONGEST_PAUSE_S));
    notBeforeNanos.updateAndGet(before -> until - before > 0 ? until : before);
  }

  private long msSince(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(transport.nanos() - nanos);
  }

  /** The key is struck first, or the cut could leave a part of it. */
  private String excerpt(String text) {
    String clean = mask.strike(text).replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return clean.length() > EXCERPT ? clean.substring(0, EXCERPT) + "..." : clean;
  }

  private static boolean mayPass(Failure failure) {
    int status = failure.status();
    return failure.kind() == Kind.UNREACHABLE || status == 408 || status == 429 || status >= 500;
  }

  private static String advice(int status) {
    if (status / 100 == 3) {
      return " (a redirect is never followed: put the final address in LABGATE_LLM_URL)";
    }
    return switch (status) {
      case 401, 403 -> " (check LABGATE_LLM_KEY)";
      case 404 -> " (check LABGATE_LLM_MODEL, and LABGATE_LLM_URL, which often ends in /v1)";
      default -> "";
    };
  }

  /** {@code Retry-After} is a number of seconds or a date. */
  private static double secondsIn(String retryAfter) {
    if (retryAfter.matches("\\d+(\\.\\d+)?")) {
      return Double.parseDouble(retryAfter);
    }
    try {
      ZonedDateTime then = ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME);
      return Math.max(0, Duration.between(ZonedDateTime.now(ZoneOffset.UTC), then).toSeconds() + 1);
    } catch (DateTimeParseException noDate) {
      return 0;
    }
  }
}
