package dev.labgate.internal.driver;

import dev.labgate.internal.profile.Template;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Matches text against a {@link Template}, in time bounded by the product of their lengths. */
public final class Templates {
  private static final int LONGEST_VALUE = 64;

  private Templates() {}

  /** Whether the text fits, with anything in the value's place. */
  public static boolean fits(Template template, String text) {
    return ends(template.with(Template.ANYTHING), text)[text.length()];
  }

  /** What stands in the value's place; empty unless exactly one {@code sensible} text can. */
  public static Optional<String> value(Template template, String text, Predicate<String> sensible) {
    int at = template.text().indexOf(Template.VALUE);
    if (at < 0) {
      return Optional.empty();
    }
    boolean[] before = ends(template.text().substring(0, at), text);
    boolean[] after =
        ends(
            mirror(template.text().substring(at + Template.VALUE.length()))
                .replace("}*{", Template.ANYTHING),
            mirror(text));
    Set<String> found = new HashSet<>();
    for (int from = 0; from < text.length(); from++) {
      for (int to = from + 1;
          before[from] && to <= Math.min(text.length(), from + LONGEST_VALUE);
          to++) {
        if (after[text.length() - to]
            && !splitsNumber(text, from, template.text().substring(0, at))) {
          found.add(text.substring(from, to).strip());
        }
      }
    }
    found.removeIf(sensible.negate());
    return found.size() == 1 ? found.stream().findFirst() : Optional.empty();
  }

  /** After a wildcard, a minus sign or a digit in front belongs to the number. */
  private static boolean splitsNumber(String text, int from, String before) {
    return before.contains(Template.ANYTHING)
        && from > 0
        && "-.0123456789".indexOf(text.charAt(from - 1)) >= 0;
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
