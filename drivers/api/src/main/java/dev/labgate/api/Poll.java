package dev.labgate.api;

import java.util.List;

/** What came of asking a device for its readings. */
public sealed interface Poll {
  /** The device answered. What could not be understood is among the readings, as bad. */
  record Answered(List<Reading> readings) implements Poll {
    public Answered {
      readings = List.copyOf(readings);
    }
  }

  /** No answer: a time-out, or a link that is down. The reason says what to try. */
  record Silent(String reason) implements Poll {}

  /**
   * A person must act first: the port is missing, busy or forbidden, or what answers is not the
   * device that the bench file names. The reason says what to do.
   */
  record Refused(String reason) implements Poll {}
}
