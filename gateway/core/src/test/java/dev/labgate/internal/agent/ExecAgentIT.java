package dev.labgate.internal.agent;

import static dev.labgate.internal.agent.Observations.OFF;
import static dev.labgate.internal.agent.Observations.REFERENCE;
import static dev.labgate.internal.agent.Observations.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs, written for {@code sh}. */
@Timeout(60)
class ExecAgentIT {
  private static final String SAY =
      "say() { echo \"{\\\"reason\\\": \\\"$1\\\", \\\"actions\\\": [\\\"heat_up\\\"]}\"; }\n";

  @TempDir Path folder;
  private AgentFactory factory;

  @AfterEach
  void close() {
    factory.close();
  }

  private Agent start(String script) throws IOException {
    Path file =
        Files.writeString(folder.resolve("my agent.sh"), "cd '" + folder + "'\n" + SAY + script);
    factory =
        new ExecAgents(
            "sh '" + file + "'",
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "LABGATE_TOKEN",
                "a",
                "LABGATE_LLM_KEY",
                "b",
                "MQTT_PASSWORD",
                "c",
                "OTEL_EXPORTER_OTLP_HEADERS",
                "d",
                "COLOUR",
                "blue"),
            0);
    return factory.newAgent();
  }

  private static Decision ask(Agent agent, double timeoutS) {
    return agent.decide(
        Observations.of(
            REFERENCE.with(Settings.NONE.with(Setting.AGENT_TIMEOUT_S, timeoutS)),
            15,
            "temperature=37",
            state(25.4, Double.NaN, 0),
            OFF));
  }

  private static Decision ask(Agent agent) {
    return ask(agent, 30);
  }

  @Test
  void oneProgramServesEveryTaskAndReadsEachObservationAsALine() throws IOException {
    Agent agent =
        start("n=0; while read -r line; do echo \"$line\" > seen; n=$((n+1)); say $n; done");
    assertThat(ask(agent).actions()).containsExactly(Action.Word.HEAT_UP);
    assertThat(ask(factory.newAgent()).reason()).isEqualTo("2");
    assertThat(Files.readString(folder.resolve("seen")))
        .startsWith(
            "{\"step\":3,\"time_s\":15.0,\"state\":{\"temperature_c\":25.4,\"ph\":null,\"stir_rpm\":0.0,\"valve\":\"closed\",\"alarm\":false},\"target\":{\"temperature_c\":37.0},")
        .contains("\"ph\":{\"min\":4.0,\"max\":10.0}")
        .doesNotContain("volume", "phosphate");
  }

  @Test
  void secretsAreNotInItsEnvironment() throws IOException {
    assertThat(
            ask(start(
                    "read l; say \"$LABGATE_TOKEN$LABGATE_LLM_KEY$MQTT_PASSWORD$OTEL_EXPORTER_OTLP_HEADERS$COLOUR\""))
                .reason())
        .isEqualTo("blue");
  }

  @Test
  void aLateLineIsRecordedAndNeverAnswersALaterObservation() throws IOException {
    Agent agent = start("read l; until [ -e go ]; do sleep 0.05; done; say old; read l; say new");
    assertThat(ask(agent, 0.1).kind()).isEqualTo(Decision.Kind.LATE);
    Files.createFile(folder.resolve("go"));
    Decision late = ask(agent);
    assertThat(late.kind()).isEqualTo(Decision.Kind.LATE);
    assertThat(late.raw()).contains("old");
    assertThat(late.actions()).isEmpty();
    assertThat(ask(agent).reason()).isEqualTo("new");
  }

  @Test
  void aDebuggingLineDoesNotLeaveEveryAnswerOneStepOld() throws IOException {
    Agent agent = start("read l; printf 'thinking\\n%s\\n' \"$(say 1)\"; read l; say 2");
    assertThat(ask(agent).raw()).startsWith("thinking\n{");
    assertThat(ask(agent).reason()).isEqualTo("2");
  }

  @Test
  void oneThatHangsFailsAndItsChildrenAreEnded() throws Exception {
    Agent agent = start("sleep 600 & read l; say $!; wait");
    ProcessHandle child = ProcessHandle.of(Long.parseLong(ask(agent).reason())).orElseThrow();
    ask(agent, 0.1);
    ask(agent, 0.1);
    assertThatThrownBy(() -> ask(agent, 0.1))
        .isInstanceOf(AgentFailure.class)
        .hasMessageContaining("hung");
    factory.close();
    // An orphan that nobody reaps still counts as alive, but it has no command any more.
    while (child.isAlive() && child.info().command().isPresent()) {
      Thread.sleep(20);
    }
  }

  @Test
  void oneThatDiesIsReportedWithItsLastWordsAndStartedAgainForTheNextTask() throws IOException {
    Agent agent =
        start(
            "read l; if [ -e again ]; then say back; exit; fi; touch again; seq 100000 >&2; printf 'no \\033[31mluck' >&2; exit 3");
    assertThatThrownBy(() -> ask(agent))
        .hasMessageContaining("exit code 3")
        .hasMessageEndingWith("no [31mluck")
        .message()
        .hasSizeLessThan(1200);
    assertThat(ask(factory.newAgent()).reason()).isEqualTo("back");
  }

  @ParameterizedTest
  @ValueSource(strings = {"yes '{\"actions\": []}'", "yes ''", "yes", "cat /dev/zero"})
  void oneThatFloodsFails(String script) throws IOException {
    Agent agent = start(script);
    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 1000; i++) {
                ask(agent);
              }
            })
        .hasMessageContaining("flooded");
  }

  @Test
  void abortEndsAWaitAtOnce() throws Exception {
    Agent agent = start("read l; touch asked; read l");
    CompletableFuture<Decision> waiting = CompletableFuture.supplyAsync(() -> ask(agent, 3600));
    while (!Files.exists(folder.resolve("asked"))) {
      Thread.sleep(20);
    }
    agent.abort();
    assertThatThrownBy(waiting::join).hasMessageContaining("was stopped");
  }
}
