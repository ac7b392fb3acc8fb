package dev.labgate.internal.files;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Numbers as people type them, the same in every locale. */
public final class Numbers {
  private static final int LONGEST = 40;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,3})?");
  private static final Pattern THOUSANDS_OR_DECIMAL = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private Numbers() {}

  /** A finite number, with a decimal point or comma. {@code 1,000} is refused as ambiguous. */
  public static double parse(String typed) {
    String text = typed.strip().replace('\u2212', '-');
    if (THOUSANDS_OR_DECIMAL.matcher(text).matches()) {
      throw new BadInput(
          Names.quote(text)
              + " is ambiguous: write "
              + text.replace(",", "")
              + " or "
              + text.replace(',', '.'));
    }
    if (text.length() <= LONGEST && DECIMAL.matcher(text).matches()) {
      double value = Double.parseDouble(text.replace(',', '.'));
      if (Double.isFinite(value)) {
        return value + 0.0; // Turns -0 into 0.
      }
    }
    throw new BadInput(
        "expected a number such as 2.5, with no unit or thousands separator, but found "
            + Names.quote(typed));
  }

  /** The shortest text that reads back as this value, with no exponent. */
  public static String plain(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
