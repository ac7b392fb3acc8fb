package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs other programs in a directory that also takes their output and labgate's journal. */
final class Outside {
  static final Path ROOT = Path.of(System.getProperty("labgate.root"));
  static final Path LABGATE = ROOT.resolve("labgate");

  private final Path dir;
  private final Map<String, String> environment = new HashMap<>();

  Outside(Path dir) {
    this.dir = dir;
    with("LABGATE_DATA", dir.resolve("data")).with("LABGATE_NO_BUILD", 1);
    with("JAVA_OPTS", "-XX:TieredStopAtLevel=1").with("PYTHONDONTWRITEBYTECODE", 1);
  }

  Outside with(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  EmulatedBench.Launched start(Object... words) throws IOException {
    Path out = Files.createTempFile(dir, "out", ".txt");
    Path err = Files.createTempFile(dir, "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(words).map(Object::toString).toList())
            .directory(dir.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    return new EmulatedBench.Launched(builder.start(), out, err);
  }

  Printed run(Object... words) throws Exception {
    EmulatedBench.Launched launched = start(words);
    try {
      launched.process().getOutputStream().close();
      assertThat(launched.process().waitFor(10, TimeUnit.MINUTES)).as(launched.text()).isTrue();
      return new Printed(launched.exitCode(), Files.readString(launched.out()), launched.text());
    } finally {
      launched.process().destroyForcibly();
    }
  }

  /** Fails unless it exits with 0. */
  Printed succeed(Object... words) throws Exception {
    Printed printed = run(words);
    assertThat(printed.code()).as("%s%n%s", printed.out(), printed.err()).isZero();
    return printed;
  }
}
