package dev.labgate.internal.recipe;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.report.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A recipe's parameter as a number in one unit for its kind, so that 1 h and 30 min compare. */
public record ParameterValue(double number, String unit) {
  private static final int DIGITS = 12;

  private record Kind(String unit, ToDoubleFunction<String> parser) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("", Numbers::parse),
          new Kind("°C", ParameterValue::celsius),
          new Kind("s", Durations::seconds),
          new Kind("mL", text -> Amounts.millilitres(text, 0)),
          new Kind("°C/min", Amounts::kelvinPerMin),
          new Kind("mL/min", text -> 60 * Amounts.mlPerSecond(text, 0)),
          new Kind("/h", text -> 3600 * Amounts.growthPerSecond(text)));

  /** Any other unit stays as it was typed. Empty for what is not one number, such as a band. */
  public static Optional<ParameterValue> of(String typed) {
    for (Kind kind : KINDS) {
      try {
        return Optional.of(rounded(kind.parser.applyAsDouble(typed), kind.unit));
      } catch (BadInput ofAnotherKind) {
        // The next kind may fit.
      }
    }
    Matcher other =
        Pattern.compile("(-?\\d{1,15}(?:\\.\\d+)?) ?([\\p{L}%°][\\p{L}/]*)").matcher(typed);
    return other.matches()
        ? Optional.of(new ParameterValue(Double.parseDouble(other.group(1)), other.group(2)))
        : Optional.empty();
  }

  /** One in K or °F stays so: it may be a band or a step, which has no zero to move. */
  private static double celsius(String typed) {
    if (typed.strip().matches("(?i).*(k|f|kelvin|fahrenheit)")) {
      throw new BadInput("not in °C");
    }
    return Amounts.celsius(typed);
  }

  /** Takes off what a conversion leaves in the last digits. */
  private static ParameterValue rounded(double number, String unit) {
    return new ParameterValue(
        unit.isEmpty() ? number : Double.parseDouble(Text.number(number, DIGITS)), unit);
  }
}
