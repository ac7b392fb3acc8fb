package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.report.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a person calls a run, to find it by. Plain text, which changes nothing in the run. What is
 * past a limit is a {@link BadInput}, and a blank sample is none.
 */
public record RunLabels(@Nullable String sample, Map<String, String> tags) {
  private static final int MOST_TAGS = 32;
  private static final int LONGEST_TEXT = 200;
  private static final Pattern KEY = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]{0,39}");

  public static final RunLabels NONE = new RunLabels(null, Map.of());

  public RunLabels {
    sample = sample == null || sample.isBlank() ? null : text("the sample's id", sample);
    if (tags.size() > MOST_TAGS) {
      throw new BadInput("a run takes at most " + MOST_TAGS + " tags, not " + tags.size());
    }
    Map<String, String> checked = new LinkedHashMap<>();
    tags.forEach(
        (key, value) -> checked.put(key("tag", key), text("the tag " + Names.quote(key), value)));
    tags = Collections.unmodifiableMap(checked);
  }

  /** Reads each {@code KEY=VALUE} that was given to an option. */
  public static Map<String, String> pairs(String option, List<String> typed) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : typed) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw new BadInput(option + " takes KEY=VALUE, but found " + Names.quote(pair));
      }
      String key = pair.substring(0, equals).strip();
      if (pairs.put(key, pair.substring(equals + 1).strip()) != null) {
        throw new BadInput(option + " gives " + Names.quote(key) + " twice");
      }
    }
    return pairs;
  }

  /** From a run's first event. */
  public static RunLabels read(JsonNode start) {
    Map<String, String> tags = new LinkedHashMap<>();
    start.path("tags").forEachEntry((key, value) -> tags.put(key, value.asText()));
    return new RunLabels(start.path("sample").textValue(), tags);
  }

  /** As {@code sample} and {@code tags}. */
  public ObjectNode json() {
    ObjectNode json = Json.object().put("sample", sample);
    tags.forEach(json.putObject("tags")::put);
    return json;
  }

  /** Such as {@code S1, buffer=tris}; empty if there are none. */
  public String describe() {
    return Stream.concat(
            Stream.ofNullable(sample),
            tags.entrySet().stream().map(tag -> tag.getKey() + "=" + tag.getValue()))
        .collect(Collectors.joining(", "));
  }

  static String key(String of, String key) {
    if (!KEY.matcher(key).matches()) {
      throw new BadInput(
          "a "
              + of
              + "'s key is 1 to 40 letters, digits, _ and -, and begins with a letter or _; found "
              + Names.quote(Text.line(key)));
    }
    return key;
  }

  static String text(String what, String text) {
    if (text.length() > LONGEST_TEXT || !Text.line(text).equals(text)) {
      throw new BadInput(
          what + " must be one line of at most " + LONGEST_TEXT + " characters, all visible");
    }
    return text.strip();
  }
}
