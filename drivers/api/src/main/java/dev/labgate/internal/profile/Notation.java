package dev.labgate.internal.profile;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How a raw number looks as text.
 *
 * @param decimals the places that are written; any number of them is read
 * @param hexDigits if above 0, it has that many hexadecimal digits, in two's complement
 * @param words if there are any, they are the only values, such as ON for 1
 */
public record Notation(
    int decimals, int hexDigits, boolean decimalComma, Map<String, Double> words) {
  public static final Notation PLAIN = new Notation(2, 0, false, Map.of());

  public Notation {
    words = Collections.unmodifiableMap(new LinkedHashMap<>(words));
  }
}
