package dev.labgate.internal.emulate.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.driver.Port;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault of a link, on each serial instrument that answers a plain question. */
class LinkFaultTest {
  private static Stream<String> questions() {
    return Stream.of(
        "ika-ret IN_NAME\r\n",
        "huber-pb {M31****\r\n",
        "orion-star \r",
        "new-era-ne1000 0VER\r",
        "vici-valve CP\r");
  }

  /** The next twenty answers, each waited for a second; "good" stands for the healthy one. */
  private static List<String> answers(String question, String fault) {
    String[] parts = question.split(" ", 2);
    Instrument instrument =
        Instruments.all().stream()
            .filter(each -> each.name().equals(parts[0]))
            .findFirst()
            .orElseThrow();
    TestBench bench = new TestBench(TestBench.device("it", instrument));
    TestBench.Port port = bench.new Port("it");
    port.send(parts[1], 1);
    String healthy = port.send(parts[1], 1);
    assertThat(healthy).isNotEmpty();
    bench.fail(fault.replaceFirst("=|$", ":it@0s$0"));
    return Stream.generate(() -> port.send(parts[1], 1))
        .limit(20)
        .map(answer -> answer.equals(healthy) ? "good" : answer)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("questions")
  void eachShowsOnTheWire(String question) {
    assertThat(answers(question, "timeout=5")).startsWith("", "", "", "").endsWith("good");
    assertThat(answers(question, "reboot")).startsWith("").endsWith("good");
    assertThat(answers(question, "lost=0.3")).containsOnly("", "good");
    assertThat(answers(question, "late=5")).contains("").anyMatch(answer -> !answer.isEmpty());
    assertThat(answers(question, "garbled=0.4")).anyMatch(answer -> answer.contains("\u00f8"));
  }
}
