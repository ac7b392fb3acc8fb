package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shell in an empty directory, for the commands of a page of the manual. */
final class PageShell implements AutoCloseable {
  private static final Path ROOT = Path.of(System.getProperty("labgate.root"));
  private static final List<String> LINKED = List.of("labgate", "examples");

  /** A command, and the pieces of text that the page shows it printing. */
  record Exchange(String command, List<String> shown) {
    /** Those of a {@code console} block, in which three dots stand for any text. */
    static List<Exchange> in(String block) {
      return Pattern.compile("(?m)^\\$ ")
          .splitAsStream(block.replace("\\\n", ""))
          .skip(1)
          .map(text -> text.lines().toList())
          .map(
              lines ->
                  new Exchange(
                      lines.get(0),
                      lines.stream()
                          .skip(1)
                          .flatMap(line -> Stream.of(line.split("\\.\\.\\.", -1)))
                          .map(String::strip)
                          .filter(piece -> !piece.isEmpty())
                          .toList()))
          .toList();
    }
  }

  /** A command that has been started. */
  record Typed(Exchange exchange, Process process, Path out) {
    /** Waits for its end, and expects what the page shows. */
    void ends(int exitCode) throws Exception {
      assertThat(process.waitFor(4, TimeUnit.MINUTES)).as(exchange.command()).isTrue();
      String printed = Files.readString(out);
      assertThat(process.exitValue()).as("%s%n%s", exchange.command(), printed).isEqualTo(exitCode);
      if (!exchange.shown().isEmpty()) {
        assertThat(printed).containsSubsequence(exchange.shown());
      }
    }
  }

  private final Path dir;
  private final List<Typed> typed = new ArrayList<>();

  PageShell(Path dir) throws IOException {
    this.dir = dir;
    for (String name : LINKED) {
      Files.createSymbolicLink(dir.resolve(name), ROOT.resolve(name));
    }
  }

  /** The contents of the page's blocks of code in that language. */
  static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(ROOT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  void type(Exchange exchange) throws Exception {
    start(exchange).ends(exchange.command().endsWith("# exits with 1") ? 1 : 0);
  }

  Typed start(Exchange exchange) throws IOException {
    Path out = dir.resolve(typed.size() + ".out");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-c", exchange.command())
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile());
    builder.environment().put("LABGATE_NO_BUILD", "1");
    builder.environment().put("LABGATE_DATA", dir.resolve("data").toString());
    builder.environment().put("XDG_STATE_HOME", dir.resolve("state").toString());
    builder.environment().put("LABGATE_LOCK_DIR", dir.resolve("locks").toString());
    builder.environment().put("JAVA_OPTS", EmulatedBench.BRIEF_JAVA);
    typed.add(new Typed(exchange, builder.start(), out));
    return typed.get(typed.size() - 1);
  }

  /** Every command so far, one a line. */
  String history() {
    return typed.stream().map(each -> each.exchange().command()).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() throws IOException {
    // The emulator ends last, or a gateway could write to whoever gets its pseudo-terminal next.
    Collections.reverse(typed);
    for (Typed each : typed) {
      each.process().descendants().forEach(ProcessHandle::destroyForcibly);
      each.process().destroyForcibly().onExit().join();
    }
    // JUnit would warn of links that lead out of the directory.
    try (Stream<Path> files = Files.walk(dir)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }
}
