package dev.labgate.internal.agent;

import com.fasterxml.jackson.databind.JsonNode;

/** An agent that can take up a killed run where it was. Call both between decisions. */
public interface Resumable extends Agent {
  /**
   * Its place in its work. The doses of the latest decision count as delivered, so a checkpoint
   * that is stored before they are sent can never lead to their being sent twice.
   */
  JsonNode checkpoint();

  /**
   * Goes on from a checkpoint. The time since then counts for nothing.
   *
   * @throws IllegalArgumentException with a message for the user, if the checkpoint is damaged, is
   *     of a newer format or belongs to other work
   */
  void restore(JsonNode checkpoint);
}
