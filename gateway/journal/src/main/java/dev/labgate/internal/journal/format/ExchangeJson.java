package dev.labgate.internal.journal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Exchange;
import dev.labgate.internal.journal.Json;
import org.jspecify.annotations.Nullable;

/** What passed between an agent and its language model. The reply is the answer's {@code raw}. */
public final class ExchangeJson {
  /** Where a decision's body has it. */
  public static final String KEY = "llm";

  private ExchangeJson() {}

  public static ObjectNode write(Exchange exchange) {
    Exchange.Source source = exchange.source();
    ObjectNode json = Json.object().put("model", source.model());
    json.putObject("prompt")
        .put("name", source.prompt())
        .put("version", source.promptVersion())
        .put("sha256", source.promptSha256())
        .put("mode", source.plans() ? "plan" : "step");
    json.put("result", Values.word(exchange.result()));
    if (exchange.result() != Exchange.Result.NOT_ASKED) {
      Exchange.Usage usage = exchange.usage();
      json.put("question", exchange.question())
          .put("tokens_in", usage.tokensIn())
          .put("tokens_out", usage.tokensOut())
          .put("tokens_estimated", usage.estimated())
          .put("cost", usage.cost())
          .put("latency_ms", usage.latencyMs());
    }
    for (Exchange.Failure failure : exchange.failures()) {
      json.withArrayProperty("failures")
          .addObject()
          .put("kind", failure.kind().text())
          .put("status", failure.status())
          .put("message", failure.message());
    }
    for (Exchange.Leg leg : exchange.plan()) {
      json.withArrayProperty("plan").add(leg.json());
    }
    return exchange.fallback().isEmpty() ? json : json.put("fallback", exchange.fallback());
  }

  /** From a decision's body; null if its agent has no model. */
  public static @Nullable Exchange read(JsonNode body) {
    JsonNode json = body.path(KEY);
    if (!json.isObject()) {
      return null;
    }
    JsonNode prompt = json.path("prompt");
    return new Exchange(
        new Exchange.Source(
            json.path("model").asText(),
            prompt.path("name").asText(),
            prompt.path("version").asInt(),
            prompt.path("sha256").asText(),
            prompt.path("mode").asText().equals("plan")),
        Values.constant(Exchange.Result.class, json.path("result")),
        json.path("question").asText(),
        new Exchange.Usage(
            json.path("tokens_in").asLong(),
            json.path("tokens_out").asLong(),
            json.path("tokens_estimated").asBoolean(),
            json.path("cost").asDouble(),
            json.path("latency_ms").asLong()),
        json.path("failures").valueStream().map(ExchangeJson::failure).toList(),
        json.path("plan")
            .valueStream()
            .map(leg -> new Exchange.Leg(Values.target(leg), leg.path("hold_s").asDouble()))
            .toList(),
        json.path("fallback").asText());
  }

  private static Exchange.Failure failure(JsonNode json) {
    return new Exchange.Failure(
        Values.constant(Exchange.Failure.Kind.class, json.path("kind")),
        json.path("status").asInt(),
        json.path("message").asText());
  }
}
