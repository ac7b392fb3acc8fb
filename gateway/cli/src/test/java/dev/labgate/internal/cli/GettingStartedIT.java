package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.cli.PageShell.Exchange;
import dev.labgate.internal.cli.PageShell.Typed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Follows "Getting started" as a newcomer with no hardware does, on the emulated hotplate. */
@Execution(ExecutionMode.CONCURRENT)
class GettingStartedIT {
  private static final String PAGE = "docs/getting-started.md";

  /** With these the shadow run is at its target from the start, and saves minutes of waiting. */
  private static final String WARM_VESSEL = "format: 1\nstart: {temperature_c: 30, bath_c: 30}\n";

  private static final String SHORT_HOLD = "loop: {hold_s: 0, period_s: 2}\n";

  @TempDir Path dir;

  @Test
  void leadsFromTheDemonstrationToAHeaterThatStops() throws Exception {
    Iterator<String> yaml = PageShell.blocks(PAGE, "yaml").iterator();
    Path bench = Files.writeString(dir.resolve("bench.yaml"), SHORT_HOLD + emulated(yaml.next()));
    Files.writeString(dir.resolve("warm.yaml"), WARM_VESSEL);
    EmulatedBench practice = new EmulatedBench(dir.resolve("practice"));
    try (PageShell shell = new PageShell(dir)) {
      String emulate = PageShell.blocks(PAGE, "sh").get(0).strip() + " --plant warm.yaml";
      await(shell.start(new Exchange(emulate, List.of())), () -> Files.exists(practice.file()));

      List<Typed> running = new ArrayList<>();
      for (String block : PageShell.blocks(PAGE, "console")) {
        // With no terminal to ask on, --yes is the operator's answer.
        String answered = block.replaceAll("(--proof-test|--stage supervised)", "$1 --yes");
        for (Exchange exchange : Exchange.in(emulated(answered))) {
          if (exchange.command().endsWith("# keeps running")) {
            running.add(shell.start(exchange));
            await(running.get(0), () -> practice.now().path("heating").asBoolean());
            continue;
          }
          shell.type(exchange);
          if (exchange.command().endsWith("# exits with 1")) {
            Files.writeString(bench, yaml.next(), StandardOpenOption.APPEND);
          } else if (exchange.command().contains("labgate stop")) {
            running.get(0).ends(3);
            assertThat(practice.now().path("heating").asBoolean(true)).isFalse();
          }
        }
      }

      assertThat(shell.history())
          .containsSubsequence(
              "discover",
              "assess",
              "assess",
              "--proof-test",
              "shadow",
              "supervised",
              "stop",
              "reset");
      assertThat(practice.now().path("safe").asBoolean()).isTrue();
    }
  }

  private static String emulated(String text) {
    return text.replace("/dev/ttyUSB0", "practice/stirrer")
        .replace("/dev/ttyUSB1", "practice/thermometer");
  }

  private static void await(Typed typed, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(4);
    while (!condition.call()) {
      assertThat(typed.process().isAlive() && System.nanoTime() - deadline < 0)
          .as("%s%n%s", typed.exchange().command(), Files.readString(typed.out()))
          .isTrue();
      Thread.sleep(200);
    }
  }
}
