package dev.labgate.internal.benchmarks;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A temporary directory and the programs that a benchmark started. Closing removes them all. */
final class ScratchDirectory implements AutoCloseable {
  private final Path dir = Files.createTempDirectory("labgate-benchmark");
  private final List<Process> started = new ArrayList<>();

  ScratchDirectory() throws IOException {}

  Path path(String name) {
    return dir.resolve(name);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(path(name), text);
  }

  /** Its output goes to {@code name}.log. */
  Process start(String name, Map<String, String> environment, String... command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(path(name + ".log").toFile());
    builder.environment().put("LABGATE_LOCK_DIR", path("locks").toString());
    builder.environment().put("LABGATE_DATA", path(name + "-data").toString());
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.add(process);
    return process;
  }

  /** The nanoseconds that a program takes, which must succeed. */
  long time(String... command) throws IOException, InterruptedException {
    long began = System.nanoTime();
    if (start("timed", Map.of(), command).waitFor() != 0) {
      throw new IllegalStateException(log("timed"));
    }
    return System.nanoTime() - began;
  }

  String log(String name) throws IOException {
    return Files.readString(path(name + ".log"));
  }

  /** A program that the script {@code run} has found or installed. */
  static String program(String name) {
    return Objects.requireNonNull(
        System.getProperty(name), () -> "give the program as -D" + name + "=PATH");
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Tries again until it is true. An {@link IOException} counts as not yet. */
  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    IOException last = null;
    while (System.nanoTime() < deadline) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (IOException e) {
        last = e;
      }
      TimeUnit.MILLISECONDS.sleep(50);
    }
    throw new IllegalStateException("waited a minute for " + what, last);
  }

  @Override
  public void close() throws IOException {
    for (int i = started.size() - 1; i >= 0; i--) {
      Process process = started.get(i);
      process.destroy();
      // A gateway whose stand-in relays have gone would stay, and keep trying to stop them.
      process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
      process.destroyForcibly().onExit().join();
    }
    try (Stream<Path> files = Files.walk(dir)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }
}
