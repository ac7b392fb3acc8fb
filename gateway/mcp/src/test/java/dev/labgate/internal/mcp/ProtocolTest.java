package dev.labgate.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.rig.Rig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The handshake and cancellation over pipes, on a bench whose time the test lets pass. */
@Timeout(20)
class ProtocolTest {
  private static final Bench BENCH = BenchFile.load(BenchFile.REFERENCE).bench();
  private static final String DOSE = "{'do':'dose','reagent':'acid','ml':0.5}";

  private final Rig rig = new Rig(BENCH, 1);
  private final Plan plan = new Plan(Target.NONE);
  private Client client;
  private ToolServer server;

  @BeforeEach
  void connect() throws IOException {
    client = new Client();
    McpOptions terms = new McpOptions(BENCH, Stage.SUPERVISED, Target.NONE, 7200, 300);
    server = ToolServer.ofRun(terms, null, client.serverIn, client.serverOut, rig.scheduler());
    server.join(plan);
    server.start("test");
  }

  @AfterEach
  void leave() throws IOException {
    client.leave();
    client.stopListening();
    server.close();
  }

  /** Messages are taken in order, so those before it have been. No other answer may come first. */
  private void ping() throws IOException {
    client.send("{'jsonrpc':'2.0','id':'p','method':'ping'}");
    assertThat(client.next()).isEqualTo(Client.json("{'jsonrpc':'2.0','id':'p','result':{}}"));
  }

  private void open(String id, String tool, String arguments) throws IOException {
    client.send(
        "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
            .formatted(id, tool, arguments));
    ping();
  }

  private void cancel(String id) throws IOException {
    client.send(
        "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}");
    ping();
  }

  private void startStirred() throws IOException {
    client.shakeHands();
    rig.start(server.agents().newAgent(), plan);
    open("10", "act", "{'actions':[{'do':'set_stir','rpm':300}]}");
    rig.scheduler().runFor(40);
    assertThat(client.next().path("id").asInt()).isEqualTo(10);
  }

  private double dosedMl() {
    return rig.simulator().truth().volumeMl() - BENCH.number(Setting.VOLUME_ML);
  }

  @Test
  void aPingIsAnsweredBeforeTheHandshake() throws IOException {
    ping();
  }

  /** The second version demands batches. */
  @ParameterizedTest
  @CsvSource({
    "2024-11-05,2024-11-05",
    "2025-03-26,2024-11-05",
    "2025-06-18,2025-06-18",
    "2025-11-25,2025-11-25",
    "2099-01-01,2025-11-25"
  })
  void onlyAVersionThatCanBeServedIsAgreed(String asked, String agreed) throws IOException {
    client.ask(
        "initialize",
        "{'protocolVersion':'%s','capabilities':{},'clientInfo':{'name':'t','version':'1'}}"
            .formatted(asked));
    assertThat(client.next().at("/result/protocolVersion").asText()).isEqualTo(agreed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "'seven'", "70000000000"})
  void aCancelledActDosesNothingAndIsNotAnswered(String id) throws IOException {
    startStirred();
    open(id, "act", "{'actions':[" + DOSE + "]}");
    cancel(id);
    rig.scheduler().runFor(60);
    assertThat(dosedMl()).isCloseTo(0, within(0.05));
    ping();
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "'7'", "null", "{}"})
  void theCancellationOfAnotherRequestWithdrawsNothing(String other) throws IOException {
    startStirred();
    open("7", "act", "{'actions':[" + DOSE + "]}");
    cancel(other);
    rig.scheduler().runFor(60);
    assertThat(dosedMl()).isCloseTo(0.5, within(0.05));
    assertThat(client.next().path("id").asInt()).isEqualTo(7);
  }

  @Test
  void anActThatIsCancelledWhileItWaitsForApprovalDosesNothing() throws IOException {
    List<Runnable> held = new ArrayList<>();
    plan.approval(
        (device, command, release, reject) -> {
          if (device.equals("acid-pump") && held.isEmpty()) {
            held.add(release);
          } else {
            release.run();
          }
        });
    startStirred();
    open("7", "act", "{'actions':[" + DOSE + "," + DOSE.replace("acid", "base") + "]}");
    rig.scheduler().runFor(10);
    cancel("7");
    held.get(0).run();
    rig.scheduler().runFor(60);
    assertThat(dosedMl()).isCloseTo(0, within(0.05));
    assertThat(client.call("read", "{}").path("last").findValuesAsText("reason"))
        .hasSize(2)
        .allMatch(reason -> reason.contains("cancelled"));

    open("8", "act", "{'actions':[" + DOSE + "]}");
    rig.scheduler().runFor(60);
    assertThat(dosedMl()).as("the next one").isCloseTo(0.5, within(0.05));
  }

  @Test
  void cancelledWaitsNeitherFillTheServerNorHoldOffTheSilenceLimit() throws IOException {
    startStirred();
    for (int i = 0; i <= LineTransport.MOST_UNREAD; i++) {
      open("'w" + i + "'", "wait", "{'seconds':300}");
      cancel("'w" + i + "'");
    }
    rig.scheduler().runFor(400);
    assertThat(client.call("read", "{}").path("reason").asText()).contains("called no tool");
  }

  @Test
  void aCancelledStopStillStops() throws IOException {
    startStirred();
    open("7", "stop", "{}");
    cancel("7");
    rig.scheduler().runFor(60);
    assertThat(client.call("read", "{}").path("run").asText()).isEqualTo("ended");
  }
}
