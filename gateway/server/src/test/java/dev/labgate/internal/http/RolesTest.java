package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.service.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RolesTest {
  /** Who may do what is stated here a second time, so that a slip in the table fails. */
  private static final Set<String> OPEN =
      Set.of("GET /healthz", "GET /api/v1/openapi.json", "GET /", "GET /<file>");

  private static final Set<String> AGENTS =
      Set.of(
          "POST /api/v1/stop",
          "POST /api/v1/commands",
          "POST /api/v1/commands/check",
          "POST /api/v1/queue",
          "POST /api/v1/queue/check",
          "POST /api/v1/queue/pause",
          "POST /api/v1/queue/withdraw",
          "POST /api/v1/queue/{entry}/remove",
          "POST /api/v1/queue/{entry}/cancel",
          "POST /api/v1/rehearsals",
          "POST /api/v1/runs/{run}/results");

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

  static Stream<String> routes() {
    return served.server.routes().stream().map(Route::toString);
  }

  private static Wire.Answer ask(String route, String token) throws IOException {
    return served.ask(route.replaceAll("\\{\\w+}", "1").replace("<file>", "main.js"), token, "");
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteIsClosedWithoutATokenAndToEachRoleBelowItsOwn(String route) throws IOException {
    for (String token : new String[] {null, "", "wrong", Served.TOKEN + "x"}) {
      Wire.Answer answer = ask(route, token);
      assertThat(answer.status()).isEqualTo(OPEN.contains(route) ? 200 : 401);
    }
    TokenRole least =
        route.startsWith("GET")
            ? TokenRole.VIEWER
            : AGENTS.contains(route) ? TokenRole.AGENT : TokenRole.OPERATOR;
    for (TokenRole role : TokenRole.values()) {
      assertThat(served.scriptedDevice.done)
          .allMatch(done -> least != TokenRole.OPERATOR && role == TokenRole.OPERATOR);
      int status = ask(route, served.token(role)).status();
      if (role.compareTo(least) < 0) {
        assertThat(status).as(role.word()).isEqualTo(403);
      } else {
        assertThat(status).as(role.word()).isIn(200, 201, 400, 404, 409);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteIsClosedToAnotherHostOrOrigin(String route) throws IOException {
    String line = route.replaceAll("\\{\\w+}|<file>", "1");
    assertThat(served.ask(line, Served.TOKEN, "", "Host", "elsewhere.test").code())
        .isEqualTo("wrong_host");
    assertThat(served.ask(line, Served.TOKEN, "", "Origin", "http://elsewhere.test").code())
        .isEqualTo("wrong_origin");
    assertThat(served.scriptedDevice.done).isEmpty();
  }

  @Test
  void theConsolesOwnOriginIsLetInAndNoOtherIsToldThatItMightBe() throws IOException {
    String own = "http://127.0.0.1:" + served.server.port();
    assertThat(served.post("/ack", "", "Origin", own).status()).isEqualTo(200);
    for (String other : List.of("null", "http://127.0.0.1:1", own + ".elsewhere.test")) {
      Wire.Answer preflight = served.ask("OPTIONS /api/v1/ack", null, "", "Origin", other);
      assertThat(preflight.code()).isEqualTo("wrong_origin");
      assertThat(preflight.headers()).doesNotContainKey("Access-Control-Allow-Origin");
    }
  }

  @Test
  void theTokensNameIsWhoActedAndAnAgentIsMarkedAsOne() throws IOException {
    served.ask("POST /api/v1/approvals/a1/approve", served.token(TokenRole.OPERATOR), "");
    served.ask("POST /api/v1/commands", served.token(TokenRole.AGENT), Served.DOSE);
    served.post("/reset", "");
    assertThat(served.scriptedDevice.done)
        .extracting(done -> done.by().name(), done -> done.by().agent())
        .containsExactly(
            tuple("the operator", false), tuple("the agent", true), tuple("operator", false));
  }

  @Test
  void aTokenCountsOnlyInItsHeader() throws IOException {
    assertThat(served.ask("GET /api/v1/state?token=" + Served.TOKEN, null, "").status())
        .isEqualTo(401);
    assertThat(
            served
                .ask("GET /api/v1/me", null, "", "Authorization", "bearer " + Served.TOKEN)
                .text())
        .isEqualTo("{\"name\":\"operator\",\"role\":\"operator\"}");
  }

  @Test
  void aRemovedTokenIsRefusedAtOnceAndItsStreamEnds() throws IOException {
    String secret = served.tokens.add("Grace", TokenRole.OPERATOR);
    Wire stream = served.wire().ask("GET /api/v1/events", secret, "");
    assertThat(stream.head().status()).isEqualTo(200);
    Wire halfSent =
        served
            .wire()
            .ask("POST /api/v1/reset", secret, "", "Content-Length", "2", "Expect", "100-continue");
    assertThat(halfSent.head().status()).isEqualTo(100);
    served.tokens.remove("grace");
    assertThat(ask("POST /api/v1/stop", secret).status()).isEqualTo(401);
    assertThat(halfSent.write("{}").answer().status()).isEqualTo(401);
    assertThat(stream.until("the end")).startsWith("event: state");
    assertThat(served.scriptedDevice.done).isEmpty();
  }

  @Test
  void aCallerWhoseRequestWaitsLosesItsRightWithItsTokenOrItsRole() throws IOException {
    served.ask("POST /api/v1/commands", served.tokens.add("Lin", TokenRole.AGENT), Served.DOSE);
    Caller lin = served.scriptedDevice.done.iterator().next().by();
    assertThat(lin.authorised().getAsBoolean()).isTrue();

    served.tokens.remove("Lin");
    assertThat(lin.authorised().getAsBoolean()).isFalse();
    served.tokens.add("Lin", TokenRole.VIEWER);
    assertThat(lin.authorised().getAsBoolean()).isFalse();
  }

  @Test
  void whileTheTokenFileIsDamagedANamedTokenCanOnlyStop() throws IOException {
    String agent = served.token(TokenRole.AGENT);
    assertThat(ask("GET /api/v1/state", agent).status()).isEqualTo(200);
    String whole = Files.readString(served.tokens.path());
    Files.writeString(served.tokens.path(), whole.substring(0, 20));
    try {
      assertThat(ask("GET /api/v1/state", agent).status()).isEqualTo(401);
      assertThat(ask("POST /api/v1/stop", agent).status()).isEqualTo(200);
      assertThat(served.get("/state").status()).isEqualTo(200);
      assertThat(served.warnings).singleElement().asString().contains("tokens.json", "damaged");
    } finally {
      Files.writeString(served.tokens.path(), whole);
    }
    assertThat(ask("GET /api/v1/state", agent).status()).isEqualTo(200);
  }
}
