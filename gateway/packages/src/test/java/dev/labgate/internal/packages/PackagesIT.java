package dev.labgate.internal.packages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The packages as built, unpacked outside the checkout. Nothing is installed. */
@Execution(ExecutionMode.CONCURRENT)
class PackagesIT {
  private static final String BUILT = "\"$ROOT\"/gateway/packages/target/";
  private static final String QUICK = "JAVA_OPTS=-XX:TieredStopAtLevel=1 ";

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = new Shell(dir);
  }

  @AfterEach
  void endWhatRuns() {
    shell.close();
  }

  @Test
  void theArchiveRuns() throws Exception {
    Files.createDirectory(dir.resolve("my apps"));
    shell.run("tar -xzf " + BUILT + "labgate-*.tar.gz -C 'my apps' --strip-components=1");
    shell.run("ln -s 'my apps/bin/labgate' labgate");

    assertThat(shell.run("./labgate --version")).matches("labgate \\d+\\.\\d+\\.\\d+\\n");
    try (JarFile jar = new JarFile(dir.resolve("my apps/lib/labgate.jar").toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Class-Path").split(" ", -1))
          .doesNotHaveDuplicates()
          .allMatch(name -> Files.exists(dir.resolve("my apps/lib").resolve(name)));
    }
    assertThat(shell.run("cd 'my apps'; jar -tf " + BUILT + "labgate-*.zip"))
        .contains("bin/labgate.cmd", "docs/install.md", "examples/python/agent.py")
        .doesNotContain("/target/");
    assertThat(dir.resolve("my apps/bin/labgate.cmd")).content().startsWith("@echo off\r\n");
    assertThat(
            shell.run(
                """
                set +eu; source 'my apps/completion/labgate.bash'
                COMP_WORDS=(labgate mcp --sil) COMP_CWORD=2 COMP_LINE='labgate mcp --sil'
                _complete_labgate; echo "${COMPREPLY[@]}"
                """))
        .isEqualTo("--silence\n");
    demonstrateAndDrive();
  }

  @Test
  void theDebianPackageRuns() throws Exception {
    shell.run("dpkg-deb -R " + BUILT + "labgate_*.deb root");
    shell.run("ln -s root/usr/bin/labgate labgate");
    Path root = dir.resolve("root");

    assertThat(root.resolve("DEBIAN/conffiles")).hasContent("/etc/labgate/labgate.env");
    assertThat(root.resolve("usr/share/bash-completion/completions/labgate")).isReadable();
    List<String> settings = Files.readAllLines(root.resolve("etc/labgate/labgate.env"));
    assertThat(settings)
        .filteredOn(line -> !line.startsWith("#"))
        .noneMatch(line -> line.contains("--stage"));
    assertThat(shell.run("dpkg-deb -c " + BUILT + "labgate_*.deb").lines())
        .allMatch(entry -> entry.matches("(l.{9}|.{5}-..-.) root/root .*"), "only root may write");
    shell.run("root/usr/share/labgate/bin/labgate-warm");
    // With -Xshare:on Java refuses to start unless it can use the archive.
    assertThat(
            shell.run(
                "JAVA_OPTS='-Xshare:on -Xlog:class+load:stdout' ./labgate --version | grep 'cli.Main '"))
        .contains("cli.Main source: shared objects file");
    demonstrateAndDrive();
  }

  @Test
  void serveStaysSmall() throws Exception {
    shell.run("tar -xzf " + BUILT + "labgate-*.tar.gz --strip-components=1");
    Path log = dir.resolve("serve.log");
    Process serve =
        shell.start("LABGATE_TOKEN=" + "k".repeat(32) + " exec bin/labgate serve --port 0", log);
    String url =
        shell.run("until grep -so 'http://[0-9.:]*/' serve.log; do sleep 0.2; done").strip();
    try (InputStream console = URI.create(url).toURL().openStream()) {
      assertThat(console).asString(StandardCharsets.UTF_8).contains("<html");
    }

    String peakKb = shell.run("awk '/VmHWM/ {print $2}' /proc/" + serve.pid() + "/status");
    assertThat(Long.parseLong(peakKb.strip())).isLessThan(250_000);
    assertThat(Files.readString(Path.of("/proc/" + serve.pid() + "/cmdline")))
        .contains("serve.args");
    serve.destroy();
    assertThat(serve.waitFor()).isZero();
  }

  private void demonstrateAndDrive() throws Exception {
    shell.start(QUICK + "exec ./labgate emulate --out bench", dir.resolve("emulate.log"));
    JsonNode demonstration = result("run");
    assertThat(demonstration.path("outcome").asText()).isEqualTo("succeeded");
    assertThat(demonstration.at("/truth/safe").asBoolean()).isTrue();

    shell.run(
        """
        until [ -f bench/bench.yaml ]; do sleep 0.2; done
        sed -i 's/period_s: 5/period_s: 4, hold_s: 1/' bench/bench.yaml
        """);
    JsonNode run =
        result(
            "run --bench bench/bench.yaml --stage supervised --operator Ada --yes"
                + " --target stir=300,valve=open --max-time 1m");
    assertThat(run.path("outcome").asText()).isEqualTo("succeeded");
    assertThat(dir.resolve("bench/truth.jsonl")).content().containsPattern("\"valve\": ?\"open\"");
    assertThat(run.at("/final/valve").asText()).isEqualTo("open");
    assertThat(run.path("unconfirmed")).isEmpty();
  }

  private JsonNode result(String words) throws Exception {
    return new JsonMapper().readTree(shell.run(QUICK + "exec ./labgate " + words + " --json"));
  }
}
