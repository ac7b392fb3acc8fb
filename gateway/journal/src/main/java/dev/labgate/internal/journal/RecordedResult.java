package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Numbers;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A result that was measured elsewhere, and added to a run.
 *
 * @param value a number or text; null withdraws the result
 * @param at when it was added
 */
public record RecordedResult(String key, JsonNode value, String by, String at) {
  /** The keys of a run's own results that have no dot, which no other key may have. */
  private static final Pattern OWN =
      Pattern.compile("duration_s|in_band_share|end_point_(ml|mmol|ph|mol_per_l)");

  /** Such as 007, or 20 digits: a code, which a number would change. */
  private static final Pattern CODE = Pattern.compile("0\\d+|\\d{16,}");

  /** Refuses what may not be added. */
  public static RecordedResult of(String key, JsonNode value, String by) {
    if (OWN.matcher(RunLabels.key("result", key)).matches()) {
      throw new BadInput(
          Names.quote(key) + " is a result that a run measures itself; give yours another key");
    }
    String what = "the result " + Names.quote(key);
    if (value.isTextual()) {
      RunLabels.text(what, value.asText());
    } else if (!value.isNull() && !(value.isNumber() && Double.isFinite(value.asDouble()))) {
      throw new BadInput(what + " must be a number or text, or null to withdraw it");
    }
    return new RecordedResult(key, value, by, Instant.now().toString());
  }

  /** A value as it was typed: a number if it reads as one, and null if it is empty. */
  public static JsonNode value(String typed) {
    if (typed.isEmpty()) {
      return NullNode.getInstance();
    }
    try {
      return CODE.matcher(typed).matches()
          ? TextNode.valueOf(typed)
          : Json.number(Numbers.parse(typed));
    } catch (BadInput noNumber) {
      return TextNode.valueOf(typed);
    }
  }

  /** By key, the last value of each that has not been withdrawn. */
  public static ObjectNode current(List<RecordedResult> results) {
    ObjectNode current = Json.object();
    results.forEach(result -> current.set(result.key, result.value));
    return current.removeNulls();
  }

  public String describe() {
    return key
        + (value.isNull() ? " withdrawn" : " = " + value.asText())
        + ", by "
        + by
        + " at "
        + at.replaceFirst("\\.\\d+Z", "Z");
  }

  public ObjectNode json() {
    return Json.object()
        .put("key", key)
        .<ObjectNode>set("value", value)
        .put("by", by)
        .put("at", at);
  }

  static RecordedResult read(Entry entry) {
    return new RecordedResult(
        entry.text("key"), entry.body().path("value"), entry.text("by"), entry.text("at"));
  }
}
