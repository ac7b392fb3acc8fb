package dev.labgate.internal.llm;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JSON in a reply, among fences and reasoning. Where that takes a guess, it refuses. */
public final class ReplyText {
  private static final String TAGS = "(?:think|thinking|thought|reasoning)>";
  private static final Pattern THOUGHT_BEGINS = Pattern.compile("(?i)<" + TAGS);
  private static final Pattern THOUGHT_ENDS = Pattern.compile("(?i)</" + TAGS);
  private static final Pattern OBJECT_BEGINS = Pattern.compile("\\{\\s*+(?:\"|\\z)");

  private ReplyText() {}

  /**
   * The one JSON object in the reply that has this key. Those in the prose before a fenced one are
   * drafts.
   *
   * @throws IllegalArgumentException saying why there is none
   */
  public static String object(String reply, String key) {
    String text = withoutThoughts(reply.strip());
    if (text.isBlank()) {
      throw new IllegalArgumentException(
          reply.isBlank() ? "it is empty" : "it holds reasoning, and no answer");
    }
    Set<String> found = new LinkedHashSet<>();
    boolean draftsOnly = true;
    Matcher begins = OBJECT_BEGINS.matcher(text);
    boolean inFence = false;
    int from = 0;
    while (begins.find(from)) {
      inFence ^= fences(text.substring(from, begins.start())) % 2 == 1;
      from = endOfObject(text, begins.start());
      if (from < 0) {
        throw new IllegalArgumentException("its JSON is cut short");
      }
      String object = text.substring(begins.start(), from);
      if (object.contains('"' + key + '"')) {
        if (inFence && draftsOnly) {
          found.clear();
          draftsOnly = false;
        }
        found.add(object);
      }
    }
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "it holds "
              + (found.isEmpty() ? "no JSON object" : found.size() + " different JSON objects")
              + " with \""
              + key
              + "\"");
    }
    return found.iterator().next();
  }

  /** Some servers put the opening tag in the prompt, so all before a closing one is thought. */
  private static String withoutThoughts(String text) {
    if (text.startsWith("{") && endOfObject(text, 0) == text.length()) {
      return text;
    }
    int from = THOUGHT_ENDS.matcher(text).results().mapToInt(tag -> tag.end()).max().orElse(0);
    Matcher unfinished = THOUGHT_BEGINS.matcher(text);
    return text.substring(from, unfinished.find(from) ? unfinished.start() : text.length());
  }

  private static int fences(String prose) {
    return prose.split("`{3,}+", -1).length - 1;
  }

  /** Just past the brace that closes the one at {@code start}, or -1. */
  private static int endOfObject(String text, int start) {
    int depth = 0;
    boolean quoted = false;
    boolean escaped = false;
    for (int at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (escaped) {
        escaped = false;
      } else if (quoted) {
        escaped = c == '\\';
        quoted = c != '"';
      } else if (c == '"') {
        quoted = true;
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && --depth == 0) {
        return at + 1;
      }
    }
    return -1;
  }
}
