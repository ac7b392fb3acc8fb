package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.access.TokenFile;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.http.ServedBenches;
import dev.labgate.internal.queue.QueueFile;
import dev.labgate.internal.queue.RunQueue;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.serve.AllowedAgents;
import dev.labgate.internal.serve.ApiListener;
import dev.labgate.internal.serve.PacedBackend;
import dev.labgate.internal.serve.ServedBench;
import dev.labgate.internal.serve.ServedBenchService;
import dev.labgate.internal.serve.ServedQueueBench;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The real station on the simulator, behind the real server. */
// A read of the event stream cannot be interrupted.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApiAnswersIT {
  private static final String DOSE = "{'action': {'do': 'dose', 'reagent': 'base', 'ml': 1}}";

  private interface Visit {
    void to(Map<String, Object> where, String secret) throws Exception;
  }

  @TempDir Path data;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private void serve(boolean terminal, Visit visit) throws Exception {
    BenchFile file =
        BenchFile.parse(
            "bench.yaml",
            BuiltInFiles.text("benches", "reference").orElseThrow()
                + "\napprovals: {timeout: 24h, commands: [{do: dose}]}\n");
    Path recipe =
        Files.writeString(
            data.resolve("ask.yaml"),
            "format: 1\nname: ask\nsteps:\n  - ask: In?\n    timeout: 9 h\n  - wait: 9 h\n");
    PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
    Terminal output = new Terminal(out, out, false, terminal);
    RunContext site = new RunContext(file, Optional.empty(), "", "", data, output);
    try (ApiListener listening =
            CommandLine.populateCommand(new AccessOptions(), "--port", "0").check(data, Map.of());
        PacedBackend backend = new PacedBackend(file.bench(), 1, 100, PlantOptions.DEFAULT);
        ServedBench servedBench =
            new ServedBench(site, Stage.SIMULATION, backend, new Secret(listening.secret()))) {
      ServedBenchService service =
          new ServedBenchService(
              servedBench,
              new AllowedAgents(
                  file.bench(), true, List.of(), List.of(recipe.toString()), name -> name));
      service.open();
      try (QueueFile stored = new QueueFile(data, "reference", Stage.SIMULATION)) {
        RunQueue queue = new RunQueue(new ServedQueueBench(service, servedBench), stored, null);
        ServedBenches benches =
            new ServedBenches(List.of(new ServedBenches.Entry("reference", service, queue)));
        visit.to(listening.open(benches, output), listening.secret());
      } finally {
        service.close();
      }
    }
  }

  @Test
  void aNewTokenIsShownOnATerminalAlone() throws Exception {
    serve(
        false,
        (where, secret) -> {
          Path link = Path.of((String) where.get("link_file"));
          assertThat(link).hasContent(where.get("url") + "/#token=" + secret);
          assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(link)))
              .isEqualTo("rw-------");
          assertThat(printed.toString(StandardCharsets.UTF_8) + where).doesNotContain(secret);
        });
    assertThat(data).isDirectoryNotContaining("glob:**.link");
    serve(
        true,
        (where, secret) -> {
          assertThat(printed.toString(StandardCharsets.UTF_8)).contains("/#token=" + secret);
          assertThat(data).isDirectoryNotContaining("glob:**.link");
        });
  }

  @Test
  void everyOperationAnswersAsTheDocumentSays() throws Exception {
    Printed.by("stress", "--suite", "classic", "--tasks", "3", "--data", data.toString());
    TokenFile tokens = new TokenFile(data);
    serve(
        false,
        (where, secret) -> {
          DocumentedClient api =
              new DocumentedClient(
                  (String) where.get("url"), tokens.add("Ada", TokenRole.OPERATOR));
          byHand(api, tokens.add("bot", TokenRole.AGENT));
          queue(api);
          past(api, runs(api));
          assertThat(api.untried).isEmpty();
        });
  }

  private static void byHand(DocumentedClient api, String agent) throws Exception {
    api.await(state -> state.path("status").asText().equals("idle"));
    for (String view :
        List.of("openapi", "me", "state", "choices", "assessment", "health", "metrics")) {
      api.call(view, "");
    }
    JsonNode veto = api.call("check", "{'action': {'do': 'set_temperature', 'c': 90}}");
    assertThat(veto.path("result").asText()).isEqualTo("vetoed");
    api.call("command", "{'action': {'do': 'set_stir', 'rpm': 300}}");
    letPass(api, 30);
    String person = api.token;
    for (String answer : List.of("approve", "reject")) {
      api.token = agent;
      JsonNode ruling = api.call("command", DOSE);
      assertThat(ruling.path("result").asText()).as("%s", ruling).isEqualTo("waiting");
      String approval = ruling.path("approval").asText();
      api.await(state -> !state.path("approvals").isEmpty());
      assertThat(api.attempt(answer, "", approval).path("code").asText()).isEqualTo("forbidden");
      api.token = person;
      api.call(answer, "", approval);
      letPass(api, 60);
    }
    api.call("refill", "{'pump': 'base-pump'}");
    letPass(api, 30); // A meter that is silent from the start is unreachable, and no alarm.
    api.call("inject", "{'fault': 'timeout:ph-meter'}");
    api.await(state -> !state.path("alarms").isEmpty());
    api.call("acknowledge", "");
    api.call("recent", "");
    api.call("freshVessel", "");
    api.call("renew", "");
    api.await(state -> state.path("status").asText().equals("idle"));
  }

  /** Nothing starts the entries here. */
  private static void queue(DocumentedClient api) throws Exception {
    String order = "{'target': 'stir=300', 'sample': 'S1', 'tags': {'lot': 7}}";
    api.call("checkRun", order);
    api.call("rehearse", order);
    api.call("pauseQueue", "");
    api.call("enqueue", order);
    api.call("enqueue", order);
    api.call("moveEntry", "{'position': 1}", 2);
    api.call("approveEntry", "", 2);
    api.call("removeEntry", "", 1);
    assertThat(api.call("queue", "").at("/items/0/order/sample").asText()).isEqualTo("S1");
    api.call("cancelEntry", "", 2);
    api.call("withdrawEntries", "");
    api.call("continueQueue", "");
    assertThat(api.call("queueEntry", "", 2).path("status").asText()).isEqualTo("removed");
    api.call("benches", "");
  }

  private String runs(DocumentedClient api) throws Exception {
    api.call("start", "{'recipe': '" + data.resolve("ask.yaml") + "'}");
    JsonNode asked = api.await(state -> state.path("question").isObject());
    api.call("answer", "{'answer': true}", asked.at("/question/number").asInt());
    api.await(state -> state.path("question").isNull() || state.path("question").isMissingNode());
    letPass(api, 15);
    api.call("extend", "{'by': '1 h'}");
    letPass(api, 15);
    api.call("skip", "");
    api.await(state -> state.at("/run/status").asText().equals("succeeded"));

    api.call("speed", "{'speed': 50}");
    String run =
        api.call("start", "{'target': 'temperature=55,stir=300', 'agent': 'rule'}")
            .path("run_id")
            .asText();
    api.await(
        state -> state.at("/run/id").asText().equals(run) && state.at("/run/steps").asInt() > 2);
    api.call("pause", "");
    api.call("continue", "");
    api.call("cancel", "");
    api.await(state -> state.at("/run/status").asText().equals("cancelled"));
    api.call("resume", "", run);
    api.await(state -> state.at("/run/status").asText().equals("running"));
    api.call("stop", "");
    api.await(state -> state.at("/run/status").asText().equals("tripped"));
    assertThat(api.attempt("start", "").path("code").asText()).isEqualTo("conflict");
    letPass(api, 15);
    api.call("reset", "");
    return run;
  }

  private static void letPass(DocumentedClient api, double seconds) throws Exception {
    double fromS = api.call("state", "").path("time_s").asDouble();
    api.await(state -> state.path("time_s").asDouble() > fromS + seconds);
  }

  private static void past(DocumentedClient api, String run) throws Exception {
    api.call("label", "{'good': true, 'note': 'as it should'}", run, 0);
    for (JsonNode listed : api.call("runs", "").path("items")) {
      for (String view : List.of("run", "series", "steps", "log", "setup", "runEvents", "export")) {
        api.call(view, "", listed.path("run_id").asText());
      }
    }
    assertThat(api.call("run", "", run).path("timeline").findValuesAsText("operator"))
        .contains("Ada");
    api.call("recordResults", "{'results': {'activity': 1.2, 'colour': 'pink', 'old': null}}", run);
    api.call("table", "");
    api.call("diagnosis", "", run);
    api.call("saveCase", "{'step': 0}", run);
    api.call("rerun", "{'agent': 'idle'}", run);
    String campaign = api.call("campaigns", "").at("/items/0/name").asText();
    api.call("campaign", "", campaign);
    api.call("campaignReport", "", campaign);
  }
}
