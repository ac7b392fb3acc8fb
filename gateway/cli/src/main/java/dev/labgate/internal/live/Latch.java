package dev.labgate.internal.live;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Node;
import dev.labgate.internal.files.YamlFile;
import dev.labgate.internal.report.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A bench's trips, kept in a file until a person resets them. No file means no trip. */
public final class Latch {
  private static final int FORMAT = 1;

  /** The first causes are the ones that matter, and the file must stay small enough to read. */
  private static final int MOST_TRIPS = 100;

  private static final int LONGEST_TEXT = 1000;

  private final String benchName;
  private final Path file;
  private final boolean kept;

  public Latch(Path dataDir, String benchName) {
    this(dataDir, benchName, true);
  }

  /** One that is not {@code kept} never touches the file: it has no trips, and takes none. */
  public Latch(Path dataDir, String benchName, boolean kept) {
    this.kept = kept;
    this.benchName = benchName;
    this.file = dataDir.resolve("latches").resolve(BenchKey.of(benchName) + ".json");
  }

  public Path file() {
    return file;
  }

  /** First cause first. A damaged or newer file is a {@link BadInput}, never "no trip". */
  public synchronized List<Trip> trips() {
    if (!kept || Files.notExists(file)) {
      return List.of();
    }
    try {
      Node top = YamlFile.read(file).format(FORMAT).only("format", "bench", "written", "trips");
      List<Trip> trips =
          top.require("trips").items().stream()
              .map(
                  trip ->
                      new Trip(
                          trip.require("rule").text(),
                          trip.require("source").text(),
                          trip.require("reason").text()))
              .toList();
      if (trips.isEmpty()) {
        throw top.error("it lists no trip");
      }
      return trips;
    } catch (BadInput e) {
      throw new BadInput(
          "the latch of "
              + benchName
              + " cannot be read, so the bench counts as tripped, and the file is left as it is: "
              + e.getMessage()
              + ". If it is damaged, inspect the bench and then move the file away.");
    }
  }

  /** Refuses a directory in which a trip could not be kept, before there is one to keep. */
  public void requireWritable() {
    Path probe = file.resolveSibling("." + file.getFileName() + ".probe");
    try {
      Files.createDirectories(file.resolveSibling(""));
      AtomicFile.write(probe, "\n");
      Files.delete(probe);
    } catch (IOException e) {
      throw new BadInput(
          "trips cannot be latched in "
              + file.getParent()
              + " ("
              + e.getClass().getSimpleName()
              + ": "
              + e.getMessage()
              + "); give --data a directory that you can write to");
    }
  }

  public synchronized void add(Trip trip) throws IOException {
    Set<Trip> trips = new LinkedHashSet<>(trips());
    if (!kept
        || trips.size() >= MOST_TRIPS
        || !trips.add(new Trip(tidy(trip.rule()), tidy(trip.source()), tidy(trip.reason())))) {
      return;
    }
    ObjectNode top =
        new ObjectMapper()
            .createObjectNode()
            .put("format", FORMAT)
            .put("bench", benchName)
            .put("written", Instant.now().toString());
    ArrayNode list = top.putArray("trips");
    trips.forEach(
        each ->
            list.addObject()
                .put("rule", each.rule())
                .put("source", each.source())
                .put("reason", each.reason()));
    Files.createDirectories(file.resolveSibling(""));
    AtomicFile.write(file, top.toPrettyString() + "\n");
  }

  synchronized void clear() throws IOException {
    if (kept) {
      Files.deleteIfExists(file);
    }
  }

  private static String tidy(String text) {
    return Text.line(text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
  }
}
