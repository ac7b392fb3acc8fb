package dev.labgate.internal.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Cells and rows as RFC 4180 has them, the same in every locale. */
public final class Csv {
  private static final int DECIMALS = 4;

  private Csv() {}

  /** Empty if it is not known. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value)
            .setScale(DECIMALS, RoundingMode.HALF_EVEN)
            .stripTrailingZeros()
            .toPlainString()
        : "";
  }

  /** Someone's words, which no spreadsheet will take for a formula. */
  public static String text(String text) {
    String line = Text.line(text).strip();
    // A spreadsheet that splits at semicolons sees a new cell after each, whatever the quotes.
    String safe = line.replaceAll("(^|;)(?=[\\s\"]*[=+@-])", "$1'");
    return safe.matches("[\\w-]*") ? safe : '"' + safe.replace("\"", "\"\"") + '"';
  }

  public static String row(List<String> cells) {
    return String.join(",", cells) + "\r\n";
  }
}
