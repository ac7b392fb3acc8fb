package dev.labgate.internal.cases;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.labgate.internal.agent.Action;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Someone's word on one decision of a run.
 *
 * @param label {@code good} or {@code bad}
 * @param expected what should have been done; empty if that was not said
 * @param at when it was given, in ISO 8601
 * @param setAside what a bad label said, before this good one took its place
 */
public record Label(
    String runId,
    int step,
    String label,
    List<Action> expected,
    String by,
    String note,
    String at,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Correction setAside) {
  /** What a bad label says beyond that the decision was bad. */
  public record Correction(List<Action> expected, String note) {
    boolean isEmpty() {
      return expected.isEmpty() && note.isEmpty();
    }
  }

  /** The latest, in force or set aside. */
  Optional<Correction> correction() {
    return Optional.ofNullable(good() ? setAside : new Correction(expected, note))
        .filter(correction -> !correction.isEmpty());
  }

  public boolean good() {
    return label.equals("good");
  }
}
