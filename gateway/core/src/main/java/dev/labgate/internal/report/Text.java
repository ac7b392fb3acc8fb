package dev.labgate.internal.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** Makes words from users and agents harmless where they are shown, and numbers short. */
public final class Text {
  private Text() {}

  /** For HTML, SVG or XML, as content or as a quoted attribute. */
  public static String markup(String text) {
    return line(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** For a paragraph or a table cell of Markdown. */
  public static String markdown(String text) {
    return line(text).replaceAll("[\\\\`*\\[\\]<>|&]|(?<!\\w)_|_(?!\\w)", "\\\\$0");
  }

  /** For one line of a terminal or a log: control and invisible characters become spaces. */
  public static String line(String text) {
    StringBuilder clean = new StringBuilder(text.length());
    text.codePoints().forEach(point -> clean.appendCodePoint(printable(point) ? point : ' '));
    return clean.toString();
  }

  /** As one word of a POSIX shell command. */
  public static String shellWord(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** With at most so many significant digits, and no exponent. */
  public static String number(double value, int digits) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value)
            .round(new MathContext(digits))
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value);
  }

  private static boolean printable(int point) {
    int type = Character.getType(point);
    return type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.SURROGATE
        && point != 0xFFFE
        && point != 0xFFFF;
  }
}
