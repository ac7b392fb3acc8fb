package dev.labgate.internal.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A request's JSON object. A key that would be ignored could change its meaning, so is refused. */
record RequestBody(JsonNode json) {
  private static final int MAX_DEPTH = 16;
  private static final ObjectMapper JSON = Json.strict(MAX_DEPTH, 64);

  /** No text at all is an empty object. */
  static RequestBody parse(String text, List<String> keys) {
    return of(text.isBlank() ? Json.object() : tree(text), keys);
  }

  private static JsonNode tree(String text) {
    try {
      return JSON.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (StreamConstraintsException e) {
      throw new BadInput(
          "the body nests deeper than " + MAX_DEPTH + " levels, or has an overlong number");
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadInput(
          "the body must be one JSON object with each key once"
              + (at == null
                  ? ""
                  : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")"));
    }
  }

  private static RequestBody of(JsonNode json, List<String> keys) {
    if (!json.isObject()) {
      throw new BadInput("the body must be a JSON object");
    }
    json.forEachEntry(
        (key, value) -> {
          if (!keys.contains(key)) {
            throw new BadInput(
                "the body takes no key "
                    + Names.quote(key)
                    + (keys.isEmpty() ? ", nor any other" : ". " + Names.hint(key, keys)));
          }
        });
    return new RequestBody(json);
  }

  static BadInput missing(String key) {
    return new BadInput("the body needs the key '" + key + "'");
  }

  Optional<JsonNode> any(String key) {
    return Optional.ofNullable(json.get(key)).filter(value -> !value.isNull());
  }

  Optional<String> text(String key) {
    return typed(key, JsonNode::isTextual, "text").map(JsonNode::asText);
  }

  String requiredText(String key) {
    return text(key).orElseThrow(() -> missing(key));
  }

  Optional<Double> number(String key) {
    return typed(key, value -> value.isNumber() && Double.isFinite(value.asDouble()), "a number")
        .map(JsonNode::asDouble);
  }

  Optional<Long> whole(String key) {
    return typed(
            key, value -> value.isIntegralNumber() && value.canConvertToLong(), "a whole number")
        .map(JsonNode::asLong);
  }

  Optional<Boolean> flag(String key) {
    return typed(key, JsonNode::isBoolean, "true or false").map(JsonNode::asBoolean);
  }

  List<JsonNode> list(String key) {
    return typed(key, JsonNode::isArray, "a list")
        .map(list -> list.valueStream().toList())
        .orElse(List.of());
  }

  List<String> texts(String key) {
    if (!list(key).stream().allMatch(JsonNode::isTextual)) {
      throw new BadInput("'" + key + "' must be a list of texts");
    }
    return list(key).stream().map(JsonNode::asText).toList();
  }

  /** An object's values as a person would type them, so that 7.1 and "7.1" are the same. */
  Map<String, String> textsByName(String key) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry :
        typed(key, JsonNode::isObject, "an object").orElse(Json.object()).properties()) {
      JsonNode value = entry.getValue();
      if (value.isContainerNode()
          || value.isNull()
          || !Double.isFinite(value.isNumber() ? value.asDouble() : 0)) {
        throw new BadInput(
            Names.quote(entry.getKey()) + " in '" + key + "' must be text or a number");
      }
      texts.put(
          entry.getKey(),
          value.isNumber()
              ? value.decimalValue().stripTrailingZeros().toPlainString()
              : value.asText());
    }
    return texts;
  }

  private Optional<JsonNode> typed(String key, Predicate<JsonNode> fits, String expected) {
    if (any(key).filter(fits.negate()).isPresent()) {
      throw new BadInput("'" + key + "' must be " + expected);
    }
    return any(key);
  }
}
