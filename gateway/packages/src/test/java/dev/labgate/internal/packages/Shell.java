package dev.labgate.internal.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Commands as a user types them, in a home outside the checkout. $ROOT is the checkout. */
final class Shell implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("labgate.root"));

  private final Path home;
  private final List<Process> started = new ArrayList<>();

  Shell(Path home) {
    this.home = home;
  }

  /** Leaves it running, until {@link #close}. */
  Process start(String script, Path log) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-euc", script)
            .directory(home.toFile())
            .redirectOutput(log.toFile())
            .redirectError(home.resolve("errors-" + started.size()).toFile());
    builder.environment().put("ROOT", ROOT.toString());
    builder.environment().put("LABGATE_DATA", home.resolve("data").toString());
    Process process = builder.start();
    started.add(process);
    return process;
  }

  /** Gives its standard output, and fails unless it exits with 0. */
  String run(String script) throws Exception {
    Path log = Files.createTempFile(home, "out", ".txt");
    Path errors = home.resolve("errors-" + started.size());
    Process process = start(script, log);
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(script).isTrue();
    String out = Files.readString(log);
    assertThat(process.exitValue())
        .as("%s%n%s%n%s", script, out, Files.readString(errors))
        .isZero();
    return out;
  }

  @Override
  public void close() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
