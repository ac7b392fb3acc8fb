package dev.labgate.internal.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says that a process is writing a run. The system lets go of it when that process dies. */
final class RunLock {
  /** Closing any channel to a file drops this process's lock on it, so its own are never probed. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private RunLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Empty if another has it. */
  static synchronized Optional<RunLock> take(Path dataDir, String id) throws IOException {
    Files.createDirectories(dataDir.resolve("running"));
    Path file = file(dataDir, id);
    if (OURS.contains(file)) {
      return Optional.empty();
    }
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    // The first byte is the claim and the second is for probes, which so never foil a claim.
    if (channel.tryLock(0, 1, false) == null
        || !channel.lock(1, 1, false).isValid()
        || Files.notExists(file)) {
      channel.close();
      return Optional.empty();
    }
    OURS.add(file);
    return Optional.of(new RunLock(file, channel));
  }

  static synchronized boolean isHeld(Path dataDir, String id) {
    try {
      Path file = file(dataDir, id);
      if (OURS.contains(file)) {
        return true;
      }
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
        return channel.tryLock(1, 1, true) == null;
      }
    } catch (IOException e) {
      return false;
    }
  }

  void release() {
    try (channel) {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // A file that nobody locks means nothing.
    } finally {
      OURS.remove(file);
    }
  }

  private static Path file(Path dataDir, String id) throws IOException {
    return dataDir.toRealPath().resolve("running").resolve(id.replaceAll("[^\\w-]", "_") + ".lock");
  }
}
