package dev.labgate.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.rig.SimulatedRun;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The whole server over pipes, on a simulation whose clock waits for the client. */
@Timeout(60)
class ToolServerTest {
  private static final Bench BENCH = BenchFile.load(BenchFile.REFERENCE).bench();
  private static final Scheduler NO_REAL_TIME =
      new Scheduler() {
        @Override
        public long nanos() {
          return 0;
        }

        @Override
        public void at(long nanos, Runnable task) {}
      };

  private Client client;
  private ToolServer server;
  private CompletableFuture<SimulatedRun> run;

  @BeforeEach
  void connect() throws IOException {
    client = new Client();
    McpOptions terms =
        new McpOptions(BENCH, Stage.SIMULATION, Target.NONE, 7200, Double.POSITIVE_INFINITY);
    server = ToolServer.ofRun(terms, null, client.serverIn, client.serverOut, NO_REAL_TIME);
    Plan plan = new Plan(Target.NONE);
    server.join(plan);
    server.start("test");
    run =
        CompletableFuture.supplyAsync(
            () -> new Rig(BENCH, 1).run(server.agents().newAgent(), plan),
            task -> new Thread(task).start());
    client.shakeHands();
  }

  @AfterEach
  void leave() throws Exception {
    client.leave();
    assertThat(run.get().safe()).isTrue();
    server.awaitLeaving();
    client.stopListening();
    server.close();
  }

  @Test
  void thereAreSixToolsAndNoneApprovesOrResets() throws IOException {
    client.ask("tools/list", "{}");
    JsonNode tools = client.next().at("/result/tools");
    assertThat(tools)
        .extracting(tool -> tool.path("name").asText())
        .containsExactly("describe", "read", "check", "act", "wait", "stop");
    assertThat(tools.findValues("$ref")).isEmpty();
    assertThat(tools.at("/3/inputSchema/properties/actions/items/properties/do/enum")).isNotEmpty();
    client.ask("tools/call", "{'name':'reset'}");
    assertThat(client.next().has("error")).isTrue();
  }

  @Test
  void theDescriptionHasTheLimitsAndNoAddress() throws IOException {
    JsonNode bench = client.call("describe", "{}");
    assertThat(bench.at("/envelope/temperature_c/max").asDouble()).isEqualTo(60);
    assertThat(bench.path("drives_real_devices").asBoolean(true)).isFalse();
    assertThat(bench.at("/session/silence_s").isNull()).isTrue();
    assertThat(bench.toString()).contains("acid-pump").doesNotContain("/dev/", "tcp://");
  }

  @Test
  void timePassesOnlyWhenAskedForAndACheckSendsNothing() throws IOException {
    double before = client.call("wait", "{'seconds':10}").path("time_s").asDouble();
    JsonNode permitted = client.call("check", "{'action':{'do':'set_stir','rpm':300}}");
    JsonNode vetoed = client.call("check", "{'action':{'do':'set_temperature','c':90}}");
    assertThat(permitted.path("result").asText()).isEqualTo("permitted");
    assertThat(vetoed.path("rule").asText()).isEqualTo("envelope");
    assertThat(client.call("read", "{}").path("time_s").asDouble()).isEqualTo(before);
    JsonNode later = client.call("wait", "{'seconds':600}");
    assertThat(later.path("time_s").asDouble()).isEqualTo(before + 600);
    assertThat(later.at("/state/stir_rpm").asDouble(-1)).isZero();
  }

  @Test
  void aCallIsAnErrorOnlyIfNothingTookEffect() throws IOException {
    String tooHot = "{'do':'set_temperature','c':90}";
    JsonNode partly =
        client.result("act", "{'actions':[{'do':'set_stir','rpm':300}," + tooHot + "]}");
    assertThat(partly.path("isError").asBoolean()).isFalse();
    assertThat(partly.at("/structuredContent/last").findValuesAsText("result"))
        .containsExactly("confirmed", "vetoed");
    for (String actions :
        List.of("[" + tooHot + "]", "['explode']", "[{'do':'dose','reagent':'acid','ml':'1'}]")) {
      assertThat(client.result("act", "{'actions':" + actions + "}").path("isError").asBoolean())
          .as(actions)
          .isTrue();
    }
    for (String seconds : List.of("0", "-1", "3601", "1e999", "'5'", "null")) {
      assertThat(client.call("wait", "{'seconds':" + seconds + "}").path("error").asText())
          .contains("at most 3600");
    }
  }

  @Test
  void aBadLineIsRefusedAndTheNextIsServed() throws IOException {
    for (String line :
        List.of(
            "hello",
            "null",
            "[]",
            "{'id':1,'id':2,'method':'ping'}",
            "{'a':" + "[".repeat(5000),
            "x".repeat(3 * LineTransport.LONGEST_MESSAGE_BYTES))) {
      client.send(line);
      assertThat(client.next().at("/error/code").asInt()).isIn(-32700, -32600);
    }
    assertThat(client.call("read", "{}").path("run").asText()).isEqualTo("running");
  }

  @Test
  void afterAStopTheClientIsToldWhyAndCanDoNothing() throws IOException {
    JsonNode stopped = client.call("stop", "{'reason':'smoke\\u001b','emergency':true,'x':1}");
    assertThat(stopped.path("outcome").asText()).isEqualTo("tripped");
    assertThat(stopped.path("reason").asText()).contains("smoke").doesNotContain("\u001b");
    assertThat(client.call("read", "{}").has("state")).isFalse();
    assertThat(client.result("act", "{'actions':['heat_up']}").path("isError").asBoolean())
        .isTrue();
    assertThat(client.result("check", "{'action':'heat_up'}").path("isError").asBoolean()).isTrue();
  }

  @Test
  void theEndOfTheInputEndsTheRun() throws Exception {
    client.leave();
    assertThat(run.get().run().ending().message()).isEqualTo("the client left");
  }

  @Test
  void aClosedOutputEndsTheRun() throws Exception {
    client.stopListening();
    client.ask("ping", "{}");
    assertThat(run.get().run().ending().message()).isEqualTo("the client left");
  }

  @Test
  void aClientThatDoesNotReadEndsTheRun() throws Exception {
    for (int i = 0; i < 2 * LineTransport.MOST_UNREAD; i++) {
      client.ask("tools/list", "{}");
    }
    assertThat(run.get().run().ending().message()).contains("does not read");
  }
}
