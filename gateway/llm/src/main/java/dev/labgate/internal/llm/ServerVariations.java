package dev.labgate.internal.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import java.util.stream.Collectors;

/**
 * How "compatible" servers differ. LangChain4j refuses a whole answer for one field of another
 * type, and a reply that was paid for would then be neither used nor counted.
 */
final class ServerVariations {
  private static final String CUT_SHORT = "(?i)length|model_length|max_tokens";

  private ServerVariations() {}

  /**
   * Only what is read of a chat completion, in OpenAI's form. Anything else comes back as it is.
   */
  static String plain(String body) {
    JsonNode answer = tree(body);
    JsonNode choice = answer.at("/choices/0");
    if (!choice.path("message").isObject()) {
      return body;
    }
    ObjectNode plain = Json.object();
    plain
        .putArray("choices")
        .addObject()
        .put(
            "finish_reason",
            choice.path("finish_reason").asText().matches(CUT_SHORT) ? "length" : "stop")
        .putObject("message")
        .put("role", "assistant")
        .put("content", text(choice.path("message")));
    JsonNode usage = answer.path("usage");
    JsonNode in = usage.path("prompt_tokens");
    long out = in.canConvertToInt() ? tokensOut(usage, in.asInt()) : -1;
    if (out >= 0) {
      plain
          .putObject("usage")
          .put("prompt_tokens", in.asInt())
          .put("completion_tokens", Math.min(out, Integer.MAX_VALUE - Math.max(0, in.asInt())));
    }
    return plain.toString();
  }

  /**
   * With the reasoning, which some servers leave out of the completion: it then shows in the total,
   * or is more than the completion could hold. Negative if there is no count.
   */
  private static long tokensOut(JsonNode usage, long in) {
    long completion = count(usage.path("completion_tokens"));
    long reasoning = count(usage.at("/completion_tokens_details/reasoning_tokens"));
    return Math.max(
        count(usage.path("total_tokens")) - in,
        completion >= 0 && reasoning > completion ? completion + reasoning : completion);
  }

  private static long count(JsonNode tokens) {
    return tokens.canConvertToInt() ? tokens.asInt() : -1;
  }

  /** Not strict, since OpenAI would then want every key of a plan's target. */
  static String withSchema(String request, JsonNode schema) {
    ObjectNode json = (ObjectNode) tree(request);
    json.putObject("response_format")
        .put("type", "json_schema")
        .putObject("json_schema")
        .put("name", "answer")
        .set("schema", schema);
    return json.toString();
  }

  /** A router that has already sent its 200 puts the status of a failure in the body. */
  static int status(int sent, String body) {
    int inside = sent == 200 ? tree(body).at("/error/code").asInt() : 0;
    return inside >= 400 && inside < 600 ? inside : sent;
  }

  /** Of a list of parts, those of text: the others are reasoning, or images. */
  private static String text(JsonNode message) {
    JsonNode content = message.path("content");
    if (!content.isArray()) {
      return content.isTextual() ? content.asText() : message.path("refusal").asText("");
    }
    return content
        .valueStream()
        .filter(part -> part.path("type").asText("text").matches("(output_)?text"))
        .map(part -> (part.isTextual() ? part : part.path("text")).asText(""))
        .collect(Collectors.joining());
  }

  private static JsonNode tree(String body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (JsonProcessingException noJson) {
      return MissingNode.getInstance();
    }
  }
}
