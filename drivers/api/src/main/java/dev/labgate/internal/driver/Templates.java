package dev.labgate.internal.driver;

import dev.labgate.internal.profile.Template;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Matches text against a {@link Template}, in time bounded by the product of their lengths. */
public final class Templates {
  private static final int LONGEST_VALUE = 64;
  private static final Pattern PADDED_SIGN = Pattern.compile("^- +");

  private Templates() {}

  /** Whether the text fits, with anything in the value's place. */
  public static boolean fits(Template template, String text) {
    String pattern = template.with(Template.ANYTHING);
    return pattern.contains(Template.ANYTHING)
        ? ends(pattern, text)[text.length()]
        : pattern.equals(text);
  }

  /** What stands in the value's place; empty unless exactly one {@code sensible} text can. */
  public static Optional<String> value(Template template, String text, Predicate<String> sensible) {
    int at = template.text().indexOf(Template.VALUE);
    if (at < 0) {
      return Optional.empty();
    }
    String head = template.text().substring(0, at);
    boolean[] before = ends(head, text);
    boolean[] after =
        ends(
            mirror(template.text().substring(at + Template.VALUE.length()))
                .replace("}*{", Template.ANYTHING),
            mirror(text));
    String found = null;
    for (int from = 0; from < text.length(); from++) {
      for (int to = from + 1;
          before[from] && to <= Math.min(text.length(), from + LONGEST_VALUE);
          to++) {
        if (after[text.length() - to] && !splitsNumber(text, from, head)) {
          String value = withoutPadding(text.substring(from, to));
          value = signBefore(text, from, head, value) + value;
          if (!value.equals(found) && sensible.test(value)) {
            if (found != null) {
              return Optional.empty();
            }
            found = value;
          }
        }
      }
    }
    return Optional.ofNullable(found);
  }

  private static String withoutPadding(String padded) {
    String value = padded.strip();
    return value.startsWith("- ") ? PADDED_SIGN.matcher(value).replaceFirst("-") : value;
  }

  /** After a wildcard, a minus sign, a digit or a mark in front belongs to the number. */
  private static boolean splitsNumber(String text, int from, String head) {
    return head.contains(Template.ANYTHING)
        && from > 0
        && ("-\u2212.0123456789".indexOf(text.charAt(from - 1)) >= 0
            || (head.endsWith(Template.ANYTHING)
                && from > 1
                && text.charAt(from - 1) == ','
                && Character.isDigit(text.charAt(from - 2))));
  }

  /**
   * Balances put the sign in a column of its own, which a wildcard must not swallow. A dash that
   * ends a word may be a sign or not, so it spoils the number.
   */
  private static String signBefore(String text, int from, String head, String value) {
    String swallowed = text.substring(0, from).stripTrailing();
    if (!head.stripTrailing().endsWith(Template.ANYTHING)
        || !swallowed.endsWith("-")
        || swallowed.endsWith("--")
        || value.isEmpty()
        || Character.isLetter(value.charAt(0))) {
      return "";
    }
    return swallowed.equals("-") || swallowed.endsWith(" -") ? "-" : "?";
  }

  /** For each length, whether that much of the text fits the pattern. */
  private static boolean[] ends(String pattern, String text) {
    boolean[] fits = new boolean[text.length() + 1];
    fits[0] = true;
    int at = 0;
    while (at < pattern.length()) {
      if (pattern.startsWith(Template.ANYTHING, at)) {
        for (int i = 1; i < fits.length; i++) {
          fits[i] |= fits[i - 1];
        }
        at += Template.ANYTHING.length();
      } else {
        for (int i = text.length(); i > 0; i--) {
          fits[i] = fits[i - 1] && text.charAt(i - 1) == pattern.charAt(at);
        }
        fits[0] = false;
        at++;
      }
    }
    return fits;
  }

  private static String mirror(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
