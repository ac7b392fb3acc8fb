package dev.labgate.internal.emulate.device;

import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers as instruments write them: digits and a point, and no exponent. */
final class Decimals {
  private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");

  private Decimals() {}

  /** NaN if it is not such a number. */
  static double parse(String text) {
    return PLAIN.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  static String fixed(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }
}
