package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Parses bodies, and gives the same tree again for the same text. Most events are polls, most polls
 * repeat a recent one to the byte, and parsing is most of what a scan costs.
 */
final class RecentBodies {
  private static final int SLOTS = 4096;
  private static final int LONGEST = 400;

  private final byte[] @Nullable [] texts = new byte[SLOTS][];
  private final @Nullable JsonNode[] trees = new JsonNode[SLOTS];

  JsonNode parse(byte[] text, int from, int to) throws IOException {
    if (to - from > LONGEST) {
      return Json.MAPPER.readTree(text, from, to - from);
    }
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + text[i];
    }
    int slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    byte[] known = texts[slot];
    JsonNode tree = trees[slot];
    if (tree == null || known == null || !Arrays.equals(known, 0, known.length, text, from, to)) {
      tree = Json.MAPPER.readTree(text, from, to - from);
      texts[slot] = Arrays.copyOfRange(text, from, to);
      trees[slot] = tree;
    }
    return tree;
  }
}
