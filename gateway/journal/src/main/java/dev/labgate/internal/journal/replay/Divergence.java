package dev.labgate.internal.journal.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first place where today's code does otherwise than the record.
 *
 * @param layer interlock or agent
 * @param recorded null if the record has nothing there
 * @param replayed null if today's code does nothing there
 */
public record Divergence(
    long seq,
    double timeS,
    String layer,
    @Nullable JsonNode recorded,
    @Nullable JsonNode replayed) {
  /**
   * Words for people, which may be mended from one version to the next without any change in deed.
   */
  private static final List<String> WORDING = List.of("reason", "message", "raw");

  static boolean sameDeed(JsonNode recorded, JsonNode replayed) {
    return recorded.equals(replayed)
        || Arrays.equals(Json.bytes(recorded), Json.bytes(replayed))
        || Arrays.equals(deed(recorded), deed(replayed));
  }

  private static byte[] deed(JsonNode json) {
    JsonNode copy = json.deepCopy();
    strip(copy);
    return Json.bytes(copy);
  }

  private static void strip(JsonNode json) {
    if (json instanceof ObjectNode object) {
      object.remove(WORDING);
    }
    json.forEach(Divergence::strip);
  }
}
