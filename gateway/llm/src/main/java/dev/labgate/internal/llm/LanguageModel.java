package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;

/** A language model: on a server, or scripted. One serves one run, one call at a time. */
@FunctionalInterface
public interface LanguageModel {
  /**
   * Blocks until it has a reply or gives up. Whatever a server does comes back as a {@link
   * ModelReply}; an exception fails the run.
   *
   * @param instructions the system message
   * @param question the user message
   */
  ModelReply ask(String instructions, String question);

  /** The same, and has the server hold the answer to a JSON Schema, if it can. */
  default ModelReply ask(String instructions, String question, JsonNode schema) {
    return ask(instructions, question);
  }

  /** False only in a replay, where the recorded run did not ask now. */
  default boolean mayBeAskedAgain() {
    return true;
  }

  default String name() {
    return "scripted";
  }

  /** Ends the call in flight, and every later one. Called from any thread; must not block. */
  default void abort() {}
}
