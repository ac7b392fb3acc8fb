package dev.labgate.internal.queue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.AtomicFile;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.FilePosition;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.live.BenchKey;
import dev.labgate.internal.service.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A queue on disk, held by one gateway. Each change is synced before it counts. */
public final class QueueFile extends QueueStore {
  private final Path file;
  private final FileChannel lock;
  private final boolean held;

  /** A simulation has a queue of its own, so that nothing queued for it runs on the devices. */
  public QueueFile(Path dataDir, String bench, Stage stage) throws IOException {
    String name = BenchKey.of(bench) + "." + stage.word();
    Path folder = Files.createDirectories(dataDir.resolve("queues"));
    file = folder.resolve(name + ".json");
    lock =
        FileChannel.open(
            folder.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    held = tryLock();
  }

  @Override
  QueueState read() throws IOException {
    if (!held || Files.notExists(file)) {
      return QueueState.EMPTY;
    }
    try {
      JsonNode json = Json.MAPPER.readTree(file.toFile());
      if (json.path("format").asInt() > QueueState.FORMAT) {
        throw refusal("it is from a newer labgate (format " + json.path("format").asInt() + ")");
      }
      return Json.MAPPER.treeToValue(json.requireNonNull(), QueueState.class);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw refusal("it is damaged; move it away, and add its entries again");
    }
  }

  @Override
  void write(QueueState state) {
    if (!held) {
      throw Refusal.conflict("another gateway with the same data directory has this bench's queue");
    }
    try {
      AtomicFile.write(file, Json.MAPPER.writeValueAsString(state));
    } catch (IOException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE, "the queue cannot be written to disk: " + e.getMessage());
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException inThisProcess) {
      return false;
    }
  }

  private BadInput refusal(String problem) {
    return new BadInput(new FilePosition(file.toString(), 0, ""), problem);
  }
}
