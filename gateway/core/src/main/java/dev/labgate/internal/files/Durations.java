package dev.labgate.internal.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type them: {@code 90s}, {@code 45 min}, {@code 1.5 h}, {@code 1h30m}. */
public final class Durations {
  private static final int LONGEST_TEXT = 60;
  private static final double LONGEST_SECONDS = 1e9; // Its nanoseconds still fit a long.
  private static final Pattern PART = Pattern.compile("\\h*([\\d.,]+)\\h*([a-z]+)\\h*");
  private static final Pattern BARE = Pattern.compile("[+-]?[\\d.,]+(e[+-]?\\d+)?");

  private Durations() {}

  /** The duration in seconds, from 0 up. A bare number is seconds. */
  public static double seconds(String typed) {
    String text = Names.fold(typed.strip());
    if (text.isEmpty() || text.length() > LONGEST_TEXT) {
      throw notADuration(typed);
    }
    double seconds = BARE.matcher(text).matches() ? Numbers.parse(text) : sumOfParts(text);
    if (seconds < 0 || seconds > LONGEST_SECONDS) {
      throw new BadInput(
          "expected a duration from 0 s to 30 years, but found " + Names.quote(typed));
    }
    return seconds;
  }

  /** To the second, as in {@code 1 h 5 min 20 s}. */
  public static String describe(double seconds) {
    long whole = Math.round(seconds);
    String text =
        (whole >= 3600 ? whole / 3600 + " h " : "")
            + (whole % 3600 >= 60 ? whole % 3600 / 60 + " min " : "")
            + (whole % 60 > 0 || whole == 0 ? whole % 60 + " s" : "");
    return text.strip();
  }

  private static double sumOfParts(String text) {
    Matcher part = PART.matcher(text);
    double seconds = 0;
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw notADuration(text);
      }
      double unit =
          switch (part.group(2)) {
            case "ms" -> 0.001;
            case "s", "sec", "secs", "second", "seconds" -> 1;
            case "m", "min", "mins", "minute", "minutes" -> 60;
            case "h", "hr", "hrs", "hour", "hours" -> 3600;
            case "d", "day", "days" -> 86_400;
            default -> throw notADuration(text);
          };
      seconds += Numbers.parse(part.group(1)) * unit;
    }
    return seconds;
  }

  private static BadInput notADuration(String typed) {
    return new BadInput(
        "expected a duration such as 90s, 45 min or 1.5 h, but found " + Names.quote(typed));
  }
}
