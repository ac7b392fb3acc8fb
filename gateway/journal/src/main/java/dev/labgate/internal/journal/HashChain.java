package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place in a run's hash chain. An event is the line {@code [nanoseconds since the one
 * before,"kind",{body}]}, and its hash is the SHA-256 of the hash before and that line.
 */
final class HashChain {
  private final MessageDigest digest = Sha256.digest();
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final ByteArrayOutputStream checks = new ByteArrayOutputStream();
  private long seq;
  private long nanos;
  private byte[] hash;
  private long cutNanos;
  private @Nullable RecentBodies recent;

  HashChain(long seq, long nanos, byte[] hash) {
    this.seq = seq;
    this.nanos = nanos;
    this.cutNanos = nanos;
    this.hash = hash;
  }

  /** Before the first event. It depends on the id, so no run can pass for another. */
  static HashChain origin(String runId) {
    return new HashChain(0, 0, Sha256.digest().digest(runId.getBytes(StandardCharsets.UTF_8)));
  }

  HashChain copy() {
    return new HashChain(seq, nanos, hash);
  }

  long seq() {
    return seq;
  }

  long nanos() {
    return nanos;
  }

  boolean hashIs(byte[] other) {
    return Arrays.equals(hash, other);
  }

  void add(long atNanos, String kind, JsonNode body) {
    byte[] head = ("[" + (atNanos - nanos) + ",\"" + kind + "\",").getBytes(StandardCharsets.UTF_8);
    byte[] json = Json.bytes(body);
    byte[] line = Arrays.copyOf(head, head.length + json.length + 2);
    System.arraycopy(json, 0, line, head.length, json.length);
    line[line.length - 2] = ']';
    line[line.length - 1] = '\n';
    link(line, 0, line.length);
    nanos = atNanos;
    lines.writeBytes(line);
    checks.write(hash, 0, 2);
  }

  boolean hasUncut() {
    return checks.size() > 0;
  }

  /** What was added since the last cut. */
  Row cut(String kind) {
    int count = checks.size() / 2;
    Row row =
        new Row(
            seq - count + 1,
            count,
            kind,
            cutNanos,
            false,
            hash,
            checks.toByteArray(),
            lines.toByteArray());
    lines.reset();
    checks.reset();
    cutNanos = nanos;
    return row;
  }

  /** Checks the next row whole, and only then gives out its events of the wanted kinds. */
  List<Entry> follow(Row row, Predicate<String> wanted) throws Damage {
    if (row.seq() != seq + 1) {
      throw new Damage(seq + 1, row.seq() > seq ? "is missing" : "is out of order");
    } else if (row.kind().equals(Row.ARCHIVED) && row.baseNanos() == nanos) {
      passOver(row, wanted);
      return List.of();
    } else if (row.baseNanos() != nanos
        || row.count() < 1
        || row.checks().length != 2L * row.count()) {
      throw new Damage(seq + 1, "is damaged: its row does not fit the one before");
    }
    byte[] text = row.lines();
    List<Entry> entries = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < row.count(); i++) {
      int to = indexOf(text, '\n', from) + 1;
      link(text, from, Math.max(from, to));
      if (to == 0 || hash[0] != row.checks()[2 * i] || hash[1] != row.checks()[2 * i + 1]) {
        throw new Damage(seq, "is damaged: it does not match its hash");
      }
      read(text, from, to, row, wanted, entries);
      from = to;
    }
    if (from != text.length || !hashIs(row.hash())) {
      throw new Damage(
          row.seq(),
          "is damaged"
              + (row.count() > 1 ? ", or one up to " + seq : "")
              + ": the chain breaks there");
    }
    return entries;
  }

  private void passOver(Row archived, Predicate<String> wanted) throws Damage {
    JsonNode whereabouts = archived.whereabouts();
    seq += archived.count();
    nanos = whereabouts.path("last_ns").asLong();
    hash = archived.hash();
    if (EventKinds.ROUTINE.stream().anyMatch(wanted)) {
      throw new BadInput(
          "this run's readings and decisions are archived in "
              + whereabouts.path("archive").asText()
              + ". Give that as --data, or bring them back with 'labgate runs restore RUN'");
    }
  }

  private void read(
      byte[] text, int from, int to, Row row, Predicate<String> wanted, List<Entry> entries)
      throws Damage {
    try {
      int comma = indexOf(text, ',', from);
      int quote = indexOf(text, '"', comma + 2);
      nanos += Long.parseLong(new String(text, from + 1, comma - from - 1, StandardCharsets.UTF_8));
      String kind = new String(text, comma + 2, quote - comma - 2, StandardCharsets.UTF_8);
      if (!row.kind().equals(EventKinds.isLandmark(kind) ? kind : Row.BATCH)) {
        throw new Damage(seq, "is damaged: it is filed under another kind");
      } else if (wanted.test(kind)) {
        entries.add(new Entry(seq, nanos, kind, body(kind, text, quote + 2, to - 2)));
      }
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new Damage(seq, "is damaged: it cannot be read");
    }
  }

  private JsonNode body(String kind, byte[] text, int from, int to) throws IOException {
    if (!kind.equals(EventKinds.POLL) && !kind.equals(EventKinds.TICK)) {
      return Json.MAPPER.readTree(text, from, to - from);
    }
    if (recent == null) {
      recent = new RecentBodies();
    }
    return recent.parse(text, from, to);
  }

  private void link(byte[] text, int from, int to) {
    digest.update(hash);
    digest.update(text, from, to - from);
    hash = digest.digest();
    seq++;
  }

  private static int indexOf(byte[] text, char wanted, int from) {
    for (int i = from; i < text.length; i++) {
      if (text[i] == wanted) {
        return i;
      }
    }
    return -1;
  }
}
