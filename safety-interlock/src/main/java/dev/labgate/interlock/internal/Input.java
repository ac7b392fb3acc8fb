package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Reading;
import dev.labgate.interlock.PastDose;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Unproved;
import java.util.List;
import java.util.Map;

/** One thing that the core is given. A run's inputs, with their times, decide all that it does. */
public sealed interface Input {
  Input TICK = new Control(Word.TICK);

  /** The inputs that carry text at most. */
  enum Word {
    START,
    TICK,
    CLEAR_ALARM,
    ACKNOWLEDGE,
    RESET,
    INHIBIT,
    RELEASE,
    CLOSE,
    LEAVE,
    FAILED
  }

  /**
   * An input with no more than words.
   *
   * @param who the operator, or an inhibit's source
   */
  record Control(Word word, String who, String reason) implements Input {
    public Control(Word word) {
      this(word, "", "");
    }
  }

  /**
   * A driver's answer to a poll.
   *
   * @param behind how many later polls the device had been sent by then
   */
  record Polled(String device, int behind, long tookNanos, Poll poll) implements Input {}

  /**
   * A driver's answer to a command.
   *
   * @param behind how many later commands the device had been sent by then
   */
  record Answered(String device, int behind, Outcome outcome) implements Input {}

  /** A command to be judged and, if {@code send}, carried out. */
  record Asked(String device, Command command, boolean send) implements Input {}

  /** A reading outside the envelope that a device published between polls. */
  record Announced(String device, Reading reading) implements Input {}

  record ByHand(double ml) implements Input {}

  record Refilled(String pump, double missingMl) implements Input {}

  record Tripped(Trip trip) implements Input {}

  /** An alarm from outside the interlock. */
  record Raised(String rule, String source, String message) implements Input {}

  record Inherited(Unproved unproved) implements Input {}

  record Recalled(List<PastDose> doses, Map<String, Double> drawnMl) implements Input {}
}
