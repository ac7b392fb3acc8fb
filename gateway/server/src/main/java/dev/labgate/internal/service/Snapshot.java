package dev.labgate.internal.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Quantity;
import dev.labgate.interlock.Hazard;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.recipe.StepStanding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The bench at one moment. A number that is not known, or a limit that is not set, is null.
 *
 * @param status {@code starting}, {@code idle}, {@code running}, {@code paused}, {@code tripped} or
 *     {@code unreachable}
 * @param timeS on the bench's clock, which starts with the gateway and in a simulation is simulated
 * @param at wall time, in ISO 8601
 * @param seq of the latest news
 * @param speed null on a real bench
 * @param state the state keys, as an agent is told them
 * @param target the same keys, for those that the run aims at, or that its recipe has set so far
 * @param bands by quantity, how near to its target it is held
 * @param floors the targets that are only a least value, since a cascade may raise them
 * @param quantities the numbers of the state
 * @param envelope by quantity
 * @param run the one under way, or else the last
 * @param unconfirmed the devices that were told to stop and are not known to have
 * @param kept by output, why a safe state has left it on
 * @param faults those injected into the simulation
 */
public record Snapshot(
    String bench,
    String stage,
    String status,
    double timeS,
    String at,
    long seq,
    @Nullable Double speed,
    Health health,
    JsonNode state,
    JsonNode target,
    Map<String, Double> bands,
    List<String> floors,
    List<Described> quantities,
    Map<String, Range> envelope,
    List<Device> devices,
    List<Hazard> hazards,
    Vessel vessel,
    @Nullable Run run,
    List<Budget> budgets,
    List<Alarm> alarms,
    List<Trip> trips,
    List<String> unconfirmed,
    List<Held> holds,
    Map<String, String> kept,
    List<Approval> approvals,
    @Nullable Question question,
    List<String> faults) {

  /** The bench file's volume with what has been dosed since it was fresh, and what fits. */
  public record Vessel(@Nullable Double volumeMl, @Nullable Double capacityMl) {}

  /** A quantity, and how to show it. */
  public record Described(String key, String name, String unit, int decimals) {
    public static Described of(Quantity quantity) {
      return new Described(quantity.key(), quantity.name(), quantity.unit(), quantity.decimals());
    }
  }

  /** The limits of one quantity. */
  public record Range(@Nullable Double min, @Nullable Double max) {}

  /**
   * One instrument.
   *
   * @param role {@code sensor}, {@code thermostat}, {@code stirrer}, {@code pump}, {@code valve},
   *     {@code output} or {@code cutoff}
   * @param serves what a pump moves or an output sets, or the device that a cutoff feeds; otherwise
   *     empty
   * @param health {@code ok}, {@code waiting} (not yet polled), {@code unpowered} (behind an open
   *     cutoff), {@code doubted}, {@code stale}, {@code silent} or {@code refused}
   * @param trouble why it is not ok
   * @param ageS of its latest reading
   * @param breaker {@code closed} or {@code open}
   */
  public record Device(
      String name,
      String instrument,
      String role,
      String serves,
      String health,
      String trouble,
      @Nullable Double ageS,
      String breaker,
      List<Reading> readings) {}

  /** {@code quality} is {@code good}, {@code uncertain} or {@code bad}. */
  public record Reading(
      String quantity, @Nullable Double value, String unit, String quality, boolean trusted) {}

  /**
   * A run.
   *
   * @param status {@code starting}, {@code running}, {@code paused}, {@code ending}, or its outcome
   * @param task its target or recipe, in words
   * @param steps null, as is {@code vetoes}, for a run that was killed with its gateway
   * @param reason the agent's last
   * @param doing the step that a recipe is at; otherwise empty
   * @param recipeSteps none unless it follows a recipe
   * @param ending why it ended; empty until then
   * @param resumable whether it ended in a way that can be gone on from
   * @param fallback why the rule agent has taken over from a language model; null if it has not
   * @param dosedMl by pump, what has been delivered; then the part in doubt, and what budgets count
   */
  public record Run(
      String id,
      String status,
      String agent,
      String task,
      @Nullable String sample,
      Map<String, String> tags,
      String operator,
      double elapsedS,
      double maxTimeS,
      @Nullable Integer steps,
      @Nullable Integer vetoes,
      String reason,
      String doing,
      List<StepStanding> recipeSteps,
      String ending,
      boolean resumable,
      @Nullable String fallback,
      Map<String, Double> dosedMl,
      Map<String, Double> inDoubtMl,
      Map<String, Double> chargedMl) {
    /** One of the three amounts of each pump. */
    public static Map<String, Double> each(Map<String, Dosed> dosed, ToDoubleFunction<Dosed> ml) {
      Map<String, Double> byPump = new LinkedHashMap<>();
      dosed.forEach((pump, amounts) -> byPump.put(pump, ml.applyAsDouble(amounts)));
      return byPump;
    }
  }

  /**
   * What a pump has been charged: in this run or since the last, in the past hour, and of its
   * bottle.
   */
  public record Budget(String pump, String reagent, Use run, Use hour, Use bottle) {}

  /** One budget. */
  public record Use(double usedMl, @Nullable Double limitMl) {}

  /**
   * {@code state} is {@code unacknowledged}, {@code acknowledged} or {@code
   * returned_unacknowledged}; {@code active} is whether its cause lasts.
   */
  public record Alarm(String rule, String source, String message, String state, boolean active) {}

  /**
   * A command that waits for a person.
   *
   * @param command exactly what would be done, in words
   * @param action {@code dose}, {@code set_temperature}, {@code set_stir}, {@code set_valve} or
   *     {@code set_output}
   * @param amount in mL, °C, rpm or the output's unit
   * @param askedBy the agent
   * @param reason the agent's, if it gave one
   * @param expires wall time, in ISO 8601
   */
  public record Approval(
      String id,
      String command,
      String action,
      String device,
      double amount,
      String askedBy,
      String reason,
      String expires) {}

  /**
   * A hold of the interlock.
   *
   * @param outputs those that are held
   * @param forS how long it has lasted
   * @param longestS after which a cause that is still there trips the bench
   */
  public record Held(
      String rule,
      String source,
      String reason,
      List<String> outputs,
      double forS,
      @Nullable Double longestS) {}

  /** A recipe's question, which takes yes or no. */
  public record Question(int number, String text) {}
}
