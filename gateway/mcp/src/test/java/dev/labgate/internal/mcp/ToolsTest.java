package dev.labgate.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.sim.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The tools as on a real bench: one clock, which runs whatever the client does. */
class ToolsTest {
  private static final Bench BENCH = BenchFile.load(BenchFile.REFERENCE).bench();

  private final Rig rig = new Rig(BENCH, 1);
  private final Plan plan = new Plan(Target.NONE);
  private Tools tools;

  private void start(double silenceS) {
    tools =
        new Tools(
            new McpOptions(BENCH, Stage.SUPERVISED, Target.NONE, 7200, silenceS), rig.scheduler());
    tools.join(plan);
    rig.start(tools.agent(), plan);
  }

  private CompletableFuture<Answer> open(String tool, String arguments) throws IOException {
    return tools.call(tool, Client.json(arguments), new CompletableFuture<>());
  }

  private JsonNode answer(CompletableFuture<Answer> call) {
    assertThat(rig.scheduler().runUntil(call::isDone, rig.scheduler().nanos() + 400_000_000_000L))
        .isTrue();
    return call.join().json();
  }

  private JsonNode call(String tool, String arguments) throws IOException {
    return answer(open(tool, arguments));
  }

  private void heat() throws IOException {
    call("act", "{'actions':[{'do':'set_stir','rpm':300}]}");
    call("wait", "{'seconds':10}");
    assertThat(
            call("act", "{'actions':[{'do':'set_temperature','c':45}]}")
                .at("/last/0/result")
                .asText())
        .isEqualTo("confirmed");
  }

  private double vesselC() {
    return rig.simulator().truth().temperatureC();
  }

  @Test
  void aSilentClientMeansTheSafeState() throws IOException {
    start(60);
    heat();
    rig.scheduler().runFor(59);
    assertThat(tools.hasEnded()).isFalse();
    rig.scheduler().runFor(1200);
    assertThat(call("read", "{}").path("reason").asText()).contains("called no tool for");
    assertThat(vesselC()).isLessThan(33);
  }

  @Test
  void withNoSilenceLimitItWouldGoOnHeating() throws IOException {
    start(Double.POSITIVE_INFINITY);
    heat();
    rig.scheduler().runFor(1259);
    assertThat(vesselC()).isGreaterThan(40);
  }

  @Test
  void waitsKeepARunAliveButNoneMayOutlastTheLimit() throws IOException {
    start(60);
    for (int i = 0; i < 5; i++) {
      assertThat(call("wait", "{'seconds':60}").path("run").asText()).isEqualTo("running");
      rig.scheduler().runFor(50);
    }
    assertThat(call("wait", "{'seconds':61}").path("error").asText()).contains("at most 60");
  }

  @Test
  void aStopOvertakesAsManyWaitsAsAreAllowed() throws IOException {
    start(300);
    heat();
    List<CompletableFuture<Answer>> waits = new ArrayList<>();
    for (int i = 0; i < Tools.MOST_OPEN_CALLS; i++) {
      waits.add(open("wait", "{'seconds':300}"));
    }
    assertThat(call("read", "{}").path("error").asText()).contains("calls are open");
    double before = rig.scheduler().nanos() / 1e9;
    assertThat(call("stop", "{'reason':7}").path("outcome").asText()).isEqualTo("cancelled");
    assertThat(rig.scheduler().nanos() / 1e9 - before)
        .as("time for the readings to confirm it")
        .isLessThan(15);
    assertThat(waits).allMatch(wait -> wait.isDone() && wait.join().json().has("final"));
  }

  @Test
  void theInterlockTripsWhileTheClientThinks() throws IOException {
    rig.faults(List.of(Fault.parse("stuck-on:thermostat@60s")));
    start(3600);
    heat();
    rig.scheduler().runFor(900);
    assertThat(call("read", "{}").path("outcome").asText()).isEqualTo("tripped");
    assertThat(rig.finish().safe()).isTrue();
  }

  @Test
  void aNewAlarmEndsAWait() throws IOException {
    rig.faults(List.of(Fault.parse("timeout:ph-meter@30s")));
    start(300);
    JsonNode woken = call("wait", "{'seconds':300}");
    assertThat(woken.path("note").asText()).contains("alarm");
    assertThat(woken.path("time_s").asDouble()).isLessThan(100);
  }

  @Test
  void actionsBehindAnApprovalAreWithdrawnAndItsOwnOutcomeComesLater() throws IOException {
    List<Runnable> held = new ArrayList<>();
    plan.approval((device, command, release, reject) -> held.add(release));
    start(300);
    call("read", "{}");
    var first = open("act", "{'actions':[{'do':'set_stir','rpm':300}]}");
    var second = open("act", "{'actions':[{'do':'set_valve','open':true}]}");
    assertThat(answer(first).path("note").asText()).contains("approval");
    assertThat(first.join().refused()).isFalse();
    assertThat(answer(second).path("note").asText()).contains("not sent");
    assertThat(call("read", "{}").path("age_s").asDouble()).isGreaterThan(30);
    held.get(0).run();
    JsonNode later = call("wait", "{'seconds':30}");
    assertThat(later.at("/last/0/result").asText()).isEqualTo("confirmed");
    assertThat(held).hasSize(1);
  }
}
