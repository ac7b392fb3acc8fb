package dev.labgate.internal.journal;

import java.util.Set;

/** The kinds of event that labgate writes. These words are stored, so they never change. */
public final class EventKinds {
  public static final String START = "start";
  public static final String CONFIGURATION = "configuration";
  public static final String ATTEMPT = "attempt";
  public static final String INSTRUCTIONS = "instructions";
  public static final String END = "end";
  public static final String GAP = "gap";
  public static final String OUTAGE = "outage";
  public static final String DOSE = "dose";
  public static final String DOSE_OUTCOME = "dose-outcome";
  public static final String DOSE_REVISED = "dose-revised";
  public static final String BY_HAND = "by-hand";
  public static final String REFILL = "refill";
  public static final String FRESH_VESSEL = "fresh-vessel";
  public static final String DECISION = "decision";
  public static final String INTERVENTION = "intervention";
  public static final String FAULT = "fault";
  public static final String INTENT = "intent";

  // What the interlock was given.
  public static final String TICK = "tick";
  public static final String POLL = "poll";
  public static final String ANSWER = "answer";
  public static final String REQUEST = "request";
  public static final String CHECK = "check";
  public static final String CLEAR_ALARM = "clear-alarm";
  public static final String CONTROL = "control";

  // What it did.
  public static final String VERDICT = "verdict";
  public static final String COMMAND = "command";
  public static final String OUTCOME = "outcome";
  public static final String READY = "ready";
  public static final String UNREACHABLE = "unreachable";
  public static final String BREAKER = "breaker";
  public static final String TRUST = "trust";
  public static final String ALARM = "alarm";
  public static final String HOLD = "hold";
  public static final String HOLD_ENDED = "hold-ended";
  public static final String KEPT = "kept";
  public static final String TRIP = "trip";
  public static final String RESET = "reset";
  public static final String SAFE_STATE = "safe-state";

  static final Set<String> ROUTINE =
      Set.of(
          DECISION,
          INTENT,
          TICK,
          POLL,
          ANSWER,
          REQUEST,
          CHECK,
          CLEAR_ALARM,
          VERDICT,
          COMMAND,
          OUTCOME);

  private EventKinds() {}

  /**
   * Routine events are stored in batches. Any other has a row of its own, and is written at once.
   */
  public static boolean isLandmark(String kind) {
    return !ROUTINE.contains(kind);
  }
}
