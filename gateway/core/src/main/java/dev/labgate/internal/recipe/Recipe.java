package dev.labgate.internal.recipe;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.MissingKey;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A recipe that has been checked whole against a bench. */
public final class Recipe {
  private final String name;
  private final Map<String, String> parameters;
  private final List<Instruction> steps;
  private final List<Target> targets;
  private final ParameterRanges ranges;
  private final Bench bench;

  Recipe(
      String name,
      Map<String, String> parameters,
      ParameterRanges ranges,
      List<Instruction> steps,
      List<Target> targets,
      Bench bench) {
    this.ranges = ranges;
    this.name = name;
    this.parameters = parameters;
    this.steps = steps;
    this.targets = List.copyOf(targets);
    this.bench = bench;
  }

  public String name() {
    return name;
  }

  /** With the values that this run uses. */
  public Map<String, String> parameters() {
    return parameters;
  }

  /** Each value that a step sets or holds. */
  public List<Target> targets() {
    return targets;
  }

  /** What its time-outs add up to, with two decisions for each step to begin and end. */
  public double longestS() {
    double periodS = bench.number(Setting.PERIOD_S);
    return steps.stream().mapToDouble(step -> step.timeoutS() + 2 * periodS).sum();
  }

  /** The share by which this pump's volumes may be wrong. */
  double doseError(String pump) {
    return bench.device(pump).orElseThrow().number(Setting.DOSE_ERROR);
  }

  /** Whether the bench file states the strength of this pump's reagent. */
  boolean knowsStrength(String pump) {
    return MissingKey.statesStrength(bench, pump);
  }

  /** Whether the recipe is using this device to keep up what its steps have set. */
  boolean keepsUpWith(String device, RecipeProgress set) {
    Device output = bench.device(device).orElseThrow();
    return switch (output.role()) {
      case THERMOSTAT -> set.temperature != null;
      case PUMP -> set.ph != null && !output.text(Setting.REAGENT).isEmpty();
      case OUTPUT -> set.outputs.containsKey(output.quantity().key()) || !set.bands.isEmpty();
      case VALVE -> set.valveOpen != null;
      case STIRRER -> true;
      case SENSOR, CUTOFF -> false;
    };
  }

  Briefing bench() {
    return Briefing.of(bench);
  }

  List<Instruction> steps() {
    return steps;
  }

  /** Every step at any depth, in the file's order. */
  List<Instruction> allSteps() {
    return flat(steps).toList();
  }

  /** The same for the same work, whatever the file's comments and layout. */
  public String fingerprint() {
    String work =
        flat(steps)
            .map(
                step ->
                    step.label()
                        + " "
                        + (step.body().isEmpty() ? step.task() : step.task().describe()))
            .collect(Collectors.joining("\n"));
    return UUID.nameUUIDFromBytes(work.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** As {@link #fingerprint}, but the same for any parameters inside the declared ranges. */
  public String qualifiesAs() {
    return ranges.work().orElseGet(this::fingerprint);
  }

  /** Says in a sentence which parameters a qualification would cover. */
  public String qualifyingScope() {
    return ranges.describe();
  }

  private static Stream<Instruction> flat(List<Instruction> steps) {
    return steps.stream().flatMap(step -> Stream.concat(Stream.of(step), flat(step.body())));
  }
}
