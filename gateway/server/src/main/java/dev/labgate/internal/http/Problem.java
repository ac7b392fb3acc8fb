package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;

/** Why a request was not carried out. Every error of the API has this one shape. */
final class Problem extends RuntimeException {
  /** The word that a program tests, and its HTTP status. */
  enum Code {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    WRONG_HOST(403),
    WRONG_ORIGIN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    TOO_SLOW(408),
    CONFLICT(409),
    OUTCOME_UNKNOWN(409),
    EXPIRED(409),
    TOO_LARGE(413),
    KEY_REUSED(422),
    RATE_LIMITED(429),
    INTERNAL(500),
    BUSY(503),
    UNAVAILABLE(503);

    final int status;

    Code(int status) {
      this.status = status;
    }
  }

  final Code code;

  Problem(Code code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  ApiResponse reply() {
    ApiResponse reply = ApiResponse.json(code.status, json());
    return switch (code) {
      case UNAUTHORIZED -> reply.with("WWW-Authenticate", "Bearer realm=\"labgate\"");
      case RATE_LIMITED, BUSY -> reply.with("Retry-After", "1");
      default -> reply;
    };
  }

  JsonNode json() {
    return Json.object().put("error", getMessage()).put("code", Names.fold(code.name()));
  }
}
