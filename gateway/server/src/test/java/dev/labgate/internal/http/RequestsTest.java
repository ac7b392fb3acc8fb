package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.service.Health;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.StartRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest {
  private static Served served;

  @BeforeAll
  static void serve(@TempDir Path data) throws IOException {
    served = new Served(data);
  }

  @AfterAll
  static void close() throws IOException {
    served.close();
  }

  @BeforeEach
  void forget() {
    served.scriptedDevice.done.clear();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /stop                | ''                             | stop      | []
          /reset               | {}                             | reset     | []
          /run/pause           | ''                             | pause     | []
          /run/continue        | ''                             | proceed   | []
          /run/cancel          | ''                             | cancel    | []
          /run/skip            | ''                             | changeStep | [null, null]
          /run/extend          | {"step": "2.1", "by": "1 h"}   | changeStep | [2.1, 1 h]
          /ack                 | ''                             | acknowledge | []
          /vessel/fresh        | ''                             | freshVessel | []
          /simulation/renew    | ''                             | renew     | []
          /simulation/speed    | {"speed": 20}                  | setSpeed  | [20.0]
          /simulation/faults   | {"fault": "stuck-on:pump"}     | inject    | [stuck-on:pump]
          /approvals/a/approve | ''                             | decide    | [a, true]
          /approvals/a/reject  | ''                             | decide    | [a, false]
          /questions/3/answer  | {"answer": false}              | answer    | [3, false]
          /refill              | {"pump": "p"}                  | refill    | [p, NaN]
          /refill              | {"pump": "p", "ml": 80}        | refill    | [p, 80.0]
          """)
  void aRouteCallsItsOperation(String path, String body, String operation, String arguments)
      throws IOException {
    assertThat(served.post(path, body).status()).isEqualTo(200);
    Puppet.Done done = served.scriptedDevice.done.get(0);
    assertThat(done.operation()).isEqualTo(operation);
    assertThat(done.arguments().subList(0, done.arguments().size() - 1)).hasToString(arguments);
  }

  @Test
  void runsAndCommandsArriveAsTheyWereWritten() throws IOException {
    Wire.Answer started =
        served.post(
            "/runs",
            """
            \uFEFF{"target": "t", "recipe": "r", "settings": ["a=1"], "agent": "a", "goal": "37 °C",
             "prompt": null, "max_time": "1m"}""");
    assertThat(started.status()).isEqualTo(201);
    assertThat(started.headers()).containsEntry("Location", "/api/v1/runs/new-run");
    served.post("/commands/check", Served.DOSE);
    assertThat(served.scriptedDevice.done)
        .extracting(done -> List.of(done.operation(), done.arguments().get(0)))
        .containsExactly(
            List.of(
                "start",
                new StartRequest(
                    "t", "r", null, List.of("a=1"), "a", "37 °C", null, "1m", RunLabels.NONE)),
            List.of("check", new Action.Dose("base", 1, null)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /commands           | ``                                         | needs the key 'action'
          /commands           | {"action": "wait"} x                       | one JSON object
          /commands           | {"action": "wait", "action": "add_acid"}   | each key once
          /commands           | [1]                                        | must be a JSON object
          /commands           | {"action": "approve"}                      | unknown action
          /commands           | {"action": {"do": "set_temperature", "f": 98}} | takes no 'f'
          /commands           | {"action": [[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]} | deeper than 16
          /runs               | {"taget": "ph=7"}                          | Did you mean 'target'
          /runs               | {"settings": [1]}                          | list of texts
          /reset              | {"operator": "Grace"}                      | no key 'operator'
          /simulation/speed   | {"speed": "2"}                             | must be a number
          /simulation/speed   | {"speed": 1e999}                           | must be a number
          /questions/x/answer | {"answer": true}                           | whole number
          /questions/1/answer | {"answer": "no"}                           | true or false
          """)
  void aBadBodyIsExplainedAndDoesNothing(String path, String body, String message)
      throws IOException {
    Wire.Answer answer = served.post(path, body);
    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.json().path("error").asText()).contains(message);
    assertThat(served.scriptedDevice.done).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "GET /api/v1/nothing, 404, not_found",
    "POST /api/v1/nothing, 404, not_found",
    "GET /api/v1/stop, 405, method_not_allowed",
    "DELETE /api/v1/runs/1, 405, method_not_allowed",
    "BREW /api/v1/state, 405, method_not_allowed",
    "GET /api/v1/runs/1, 404, not_found",
    "GET /api/v1/runs?limit=0, 400, bad_request",
    "GET /api/v1/runs?from=x, 400, bad_request",
    "GET /api/v1/recent?after_s=soon, 400, bad_request",
    "GET /api/v1/events?after=-1, 400, bad_request",
    "GET /api/v1/campaigns/..%2Fx, 404, not_found",
    "GET /%2e%2e/dev/labgate/x.js, 400, bad_request",
    "GET /frame/../main.js, 404, not_found",
    "GET /%, 400, bad_request"
  })
  void everyErrorHasOneShape(String line, int status, String code) throws IOException {
    Wire.Answer answer = served.ask(line, Served.TOKEN, "");
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.headers()).containsEntry("Content-Type", "application/json");
    assertThat(answer.json().fieldNames()).toIterable().containsExactly("error", "code");
    assertThat(answer.code()).isEqualTo(code);
  }

  @Test
  void aRefusalIsPassedOnAndABugIsLoggedButNotShown() throws IOException {
    served.scriptedDevice.answers.put(
        "pause",
        () -> {
          throw Refusal.conflict("no run");
        });
    assertThat(served.post("/run/pause", "").text())
        .isEqualTo("{\"error\":\"no run\",\"code\":\"conflict\"}");
    served.scriptedDevice.answers.put(
        "pause",
        () -> {
          throw new IllegalStateException("inner");
        });
    Wire.Answer answer = served.post("/run/pause", "");
    served.scriptedDevice.answers.remove("pause");
    assertThat(answer.status()).isEqualTo(500);
    assertThat(answer.text()).doesNotContain("inner");
    assertThat(served.warnings).singleElement().asString().contains("inner");
  }

  @Test
  void theStateKeysAreAtTheTopAndUnderState() throws IOException {
    JsonNode json = served.get("/state").json();
    for (String key : List.of("temperature_c", "ph", "stir_rpm", "valve", "alarm")) {
      assertThat(json.get(key)).isNotNull().isEqualTo(json.path("state").get(key));
    }
  }

  @Test
  void healthIsInTheStatusToo() throws IOException {
    assertThat(served.wire().ask("HEAD /healthz", null, "").head().status()).isEqualTo(200);
    served.scriptedDevice.answers.put(
        "health", () -> Puppet.read("{\"healthy\": false}", Health.class));
    assertThat(served.ask("GET /healthz", null, "").status()).isEqualTo(503);
  }

  @Test
  void aStreamResumesAfterItsLastIdAndKeepsTextAsText() throws IOException {
    served.scriptedDevice.tell("one");
    served.scriptedDevice.tell("two\n\nevent: forged\r\n");
    Wire stream = served.wire().ask("GET /api/v1/events", Served.TOKEN, "", "Last-Event-ID", "1");
    assertThat(stream.head().headers()).containsEntry("Content-Type", "text/event-stream");
    assertThat(stream.until("event: heartbeat").lines().filter(line -> !line.startsWith("data: {")))
        .containsOnly("id: 2", "event: news", "event: state", "event: heartbeat", "");
  }

  @Test
  void theConsoleAndItsLibraryComeUnderAStrictPolicy() throws IOException {
    for (String path : List.of("/", "/main.js", "/vendor/uPlot.esm.js", "/vendor/uPlot.min.css")) {
      Wire.Answer answer = served.ask("GET " + path, null, "");
      assertThat(answer.status()).as(path).isEqualTo(200);
      assertThat(answer.text()).isNotEmpty();
      assertThat(answer.headers()).containsEntry("X-Content-Type-Options", "nosniff");
      assertThat(answer.headers().get("Content-Security-Policy"))
          .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
    }
  }
}
