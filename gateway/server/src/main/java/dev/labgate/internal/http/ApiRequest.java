package dev.labgate.internal.http;

import dev.labgate.internal.access.Token;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.service.Caller;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A request that was let in, read whole. A worker can keep it after its client has gone. */
record ApiRequest(
    @Nullable Token token,
    BooleanSupplier authorised,
    Map<String, String> pathParts,
    Map<String, List<String>> query,
    @Nullable String lastEventId,
    @Nullable String idempotencyKey,
    @Nullable String expiresAt,
    String bodyText,
    Runnable hangUp) {

  static final String EXPIRES = "Expires-At";

  Token caller() {
    return Objects.requireNonNull(token, "the route takes no token");
  }

  /** The caller, as the journal will name them. */
  Caller by() {
    return new Caller(
        caller().name(), caller().role() != TokenRole.OPERATOR, authorised, expires());
  }

  private Instant expires() {
    if (expiresAt == null) {
      return Instant.MAX;
    }
    try {
      return OffsetDateTime.parse(expiresAt).toInstant();
    } catch (DateTimeParseException e) {
      throw new BadInput(
          EXPIRES + " takes a time such as 2026-03-01T12:00:05Z, not " + Names.quote(expiresAt));
    }
  }

  ApiRequest withBody(String text) {
    return new ApiRequest(
        token, authorised, pathParts, query, lastEventId, idempotencyKey, expiresAt, text, hangUp);
  }

  String path(String name) {
    return Objects.requireNonNull(pathParts.get(name), name);
  }

  /** The body, which may hold these keys and no other. */
  RequestBody body(String... keys) {
    return body(List.of(keys));
  }

  /** Refuses a body that has a key. */
  ApiRequest withoutBody() {
    var unused = body();
    return this;
  }

  RequestBody body(List<String> keys) {
    return RequestBody.parse(bodyText, keys);
  }

  Optional<String> query(String name) {
    return query.getOrDefault(name, List.of()).stream().findFirst();
  }

  long whole(String name, long least, long most, long otherwise) {
    return query(name).map(text -> whole(name, text, least, most)).orElse(otherwise);
  }

  static long whole(String name, String text, long least, long most) {
    if (text.matches("\\d{1,18}")) {
      long value = Long.parseLong(text);
      if (value >= least && value <= most) {
        return value;
      }
    }
    throw new BadInput(
        name
            + " must be a whole number from "
            + least
            + (most == Long.MAX_VALUE ? "" : " to " + most)
            + ", not "
            + Names.quote(text));
  }
}
