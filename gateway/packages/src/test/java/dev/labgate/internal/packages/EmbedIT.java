package dev.labgate.internal.packages;

import static dev.labgate.internal.packages.Shell.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** examples/embed, built by Maven outside the checkout against the two libraries alone. */
@Execution(ExecutionMode.CONCURRENT)
class EmbedIT {
  private static final String VERSION = System.getProperty("labgate.version");

  @TempDir Path dir;
  private final List<Path> links = new ArrayList<>();

  @AfterEach
  void removeLinks() throws IOException {
    for (Path link : links) {
      Files.delete(link);
    }
  }

  @Test
  void theExampleIsVetoedAndTripped() throws Exception {
    borrowOthersLibraries();
    install("labgate", ".");
    install("labgate-api", "drivers/api");
    install("labgate-interlock", "safety-interlock");

    try (Shell shell = new Shell(dir)) {
      String out =
          shell.run(
              """
              cp -r "$ROOT"/examples/embed/{pom.xml,src} .
              MAVEN_OPTS=-XX:TieredStopAtLevel=1 exec mvn -B -q -Dmaven.repo.local="$PWD/repository" compile exec:java
              """);
      assertThat(out)
          .containsSubsequence(
              "90 C: vetoed",
              "37 C: permitted",
              "tripped: ",
              "thermostat running: false",
              "not known to have stopped: []");
    }
  }

  /** A repository of links to the developer's, which so gets no labgate that could go stale. */
  private void borrowOthersLibraries() throws IOException {
    Path repository = Files.createDirectory(dir.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("labgate.repository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        links.add(Files.createSymbolicLink(repository.resolve(group.getFileName()), group));
      }
    }
  }

  private void install(String artifact, String module) throws IOException {
    String name = artifact + "-" + VERSION;
    Path folder =
        Files.createDirectories(dir.resolve("repository/dev/labgate/" + artifact + "/" + VERSION));
    Files.copy(ROOT.resolve(module + "/pom.xml"), folder.resolve(name + ".pom"));
    if (!module.equals(".")) {
      Files.copy(ROOT.resolve(module + "/target/" + name + ".jar"), folder.resolve(name + ".jar"));
    }
  }
}
