package dev.labgate.internal.llm;

import dev.labgate.api.bench.Secret;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Strikes the key from what a server sends back, also where JSON or a URL has escaped it. */
final class KeyMask {
  /** Local servers are given keys such as "x" or "none", which are also parts of words. */
  private static final int SHORTEST = 4;

  private static final int SHORTEST_INSIDE_A_WORD = 8;

  private final @Nullable Pattern pattern;

  KeyMask(Secret key) {
    String text = key.reveal();
    String spelled = text.chars().mapToObj(KeyMask::spellings).collect(Collectors.joining());
    pattern =
        text.length() < SHORTEST
            ? null
            : Pattern.compile(
                text.length() < SHORTEST_INSIDE_A_WORD
                    ? "(?<!\\p{Alnum})" + spelled + "(?!\\p{Alnum})"
                    : spelled,
                Pattern.CASE_INSENSITIVE);
  }

  String strike(String text) {
    return pattern == null ? text : pattern.matcher(text).replaceAll("(secret)");
  }

  private static String spellings(int c) {
    return String.format(Locale.ROOT, "(?>\\\\{1,4}u00%1$02x|%%%1$02x|\\\\{0,3}\\x%1$02x)", c);
  }
}
