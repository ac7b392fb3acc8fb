package dev.labgate.internal.run;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.report.Text;
import java.util.List;

/** The target of a run: the one typed, or the demonstration's. */
public final class Targets {
  private static final List<String> DEMONSTRATION = List.of("temperature=37", "ph=7.4", "stir=300");

  private Targets() {}

  /** The bench file names the line of a limit that the target is outside. */
  static Target parse(String text, BenchFile file) {
    return BadInput.whenRefused(() -> Target.parse(text, file));
  }

  /** Refuses a target that is inside the envelope, but beyond all that the interlock permits. */
  static void requireAttainable(List<Target> targets, Bench bench) {
    Interlock.attainable(bench)
        .forEach(
            (quantity, limits) ->
                targets.forEach(target -> requireInside(quantity, target.value(quantity), limits)));
  }

  private static void requireInside(Quantity quantity, double value, Limits limits) {
    boolean low = value < limits.min();
    if (low || value > limits.max()) {
      throw new BadInput(
          "the target of "
              + amount(quantity, value)
              + " cannot be reached: the interlock keeps a margin to the limits, and permits nothing "
              + (low ? "below " : "above ")
              + amount(quantity, low ? limits.min() : limits.max())
              + " on this bench");
    }
  }

  private static String amount(Quantity quantity, double value) {
    String number = Text.number(value, 4);
    return quantity.equals(Quantity.PH) ? "pH " + number : number + " " + quantity.unit();
  }

  /** As much of the demonstration as this bench can be asked for. */
  public static Target demonstration(Bench bench) {
    Target target = Target.NONE;
    for (String part : DEMONSTRATION) {
      try {
        Target more = Target.parse(target.isEmpty() ? part : target + "," + part, bench);
        requireAttainable(List.of(more), bench);
        target = more;
      } catch (IllegalArgumentException | BadInput e) {
        // The bench lacks the devices for this part, or its limits exclude it.
      }
    }
    return target;
  }
}
