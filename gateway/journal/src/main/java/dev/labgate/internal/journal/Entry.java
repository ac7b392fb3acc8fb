package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Clock;

/**
 * One event of a run.
 *
 * @param seq its place in the run, from 1
 * @param nanos since the run began, across restarts
 * @param body not to be changed, since other events may share it
 */
public record Entry(long seq, long nanos, String kind, JsonNode body) {
  public double seconds() {
    return Clock.toSeconds(nanos);
  }

  /** The text under a key of its body; empty if there is none. */
  public String text(String key) {
    return body.path(key).asText("");
  }
}
