package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;

/** {@code refused} means that nothing was done, so that the call may be mended and repeated. */
record Answer(ObjectNode json, boolean refused) {
  static Answer of(ObjectNode json) {
    return new Answer(json, false);
  }

  static Answer error(String message) {
    return new Answer(Json.object().put("error", message), true);
  }
}
