package dev.labgate.internal.http;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * The time after which a command is no longer wanted, as when it lay in a frozen gateway's socket.
 */
final class Expiry {
  static final String HEADER = "Expires-At";

  private Expiry() {}

  /** On the gateway's own wall clock, which the client has from the state. Null never expires. */
  static void require(@Nullable String header) {
    try {
      if (header != null && OffsetDateTime.parse(header).toInstant().isBefore(Instant.now())) {
        throw new Problem(Problem.Code.EXPIRED, "the command came too late, and nothing was done");
      }
    } catch (DateTimeParseException e) {
      throw new BadInput(
          HEADER
              + " takes a time such as 2026-03-01T12:00:05Z, not "
              + Names.quote(String.valueOf(header)));
    }
  }
}
