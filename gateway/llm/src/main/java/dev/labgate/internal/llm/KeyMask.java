package dev.labgate.internal.llm;

import dev.labgate.api.bench.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Strikes the key from what a server sends back, also where JSON or a URL has escaped it. */
final class KeyMask {
  /** Local servers are given keys such as "x" or "none", which are also parts of words. */
  private static final int SHORTEST = 4;

  private static final int SHORTEST_INSIDE_A_WORD = 8;

  /** A pattern recurses for each character, so one for a long token would overflow the stack. */
  private static final int PIECE = 100;

  private final List<Pattern> pieces = new ArrayList<>();

  KeyMask(Secret key) {
    String text = key.reveal();
    int count = text.length() < SHORTEST ? 0 : 1 + text.length() / PIECE;
    for (int piece = 0; piece < count; piece++) {
      String spelled =
          text.substring(piece * text.length() / count, (piece + 1) * text.length() / count)
              .chars()
              .mapToObj(KeyMask::spellings)
              .collect(Collectors.joining());
      pieces.add(
          Pattern.compile(
              text.length() < SHORTEST_INSIDE_A_WORD
                  ? "(?<!\\p{Alnum})" + spelled + "(?!\\p{Alnum})"
                  : spelled,
              Pattern.CASE_INSENSITIVE));
    }
  }

  String strike(String text) {
    String clean = text;
    for (Pattern piece : pieces) {
      clean = piece.matcher(clean).replaceAll("(secret)");
    }
    return clean;
  }

  private static String spellings(int c) {
    return String.format(Locale.ROOT, "(?:\\\\{1,4}u00%1$02x|%%%1$02x|\\\\{0,3}\\x%1$02x)", c);
  }
}
