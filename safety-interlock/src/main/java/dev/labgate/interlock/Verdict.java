package dev.labgate.interlock;

import dev.labgate.api.Command;
import org.jspecify.annotations.Nullable;

/** The interlock's answer to a command. */
public sealed interface Verdict {
  /** The command may be sent. */
  record Permit() implements Verdict {}

  /**
   * The command is refused, whole.
   *
   * @param reason the numbers behind the refusal, for a person or a model to read
   * @param largest the nearest command of the same kind that would pass now, if there is one
   */
  record Veto(String rule, String reason, @Nullable Command largest) implements Verdict {}
}
