package dev.labgate.internal.mcp;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.labgate.api.Scheduler;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.loop.Plan;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.SignalType;

/**
 * Serves one client. It is the agent of one run, which ends when it leaves; or it gives goals to a
 * gateway, which carries on without it.
 */
public final class ToolServer implements AutoCloseable {
  private static final int MAX_DEPTH = 32;
  private static final ObjectMapper JSON =
      Json.strict(MAX_DEPTH, StreamReadConstraints.DEFAULT_MAX_NUM_LEN);

  private final McpJsonMapper mapper = new JacksonMcpJsonMapper(JSON);
  private final @Nullable Tools tools;
  private final @Nullable GoalTools goals;
  private final LineTransport transport;
  private final CountDownLatch gone = new CountDownLatch(1);

  /** Whether the bench is a gateway's, and no longer the client's own run's. */
  private volatile boolean handedOver;

  private ToolServer(
      @Nullable Tools tools, @Nullable GoalTools goals, InputStream in, OutputStream out) {
    this.tools = tools;
    this.goals = goals;
    handedOver = tools == null;
    transport = new LineTransport(mapper, in, out, this::clientGone);
  }

  /** For one run. With a {@code simulator}, the client may give that up for goals. */
  public static ToolServer ofRun(
      McpOptions terms,
      @Nullable Supplier<GatewayClient> simulator,
      InputStream in,
      OutputStream out,
      Scheduler realTime) {
    return new ToolServer(
        new Tools(terms, realTime), simulator == null ? null : new GoalTools(simulator), in, out);
  }

  /** Refuses a token with which the client's requests would count as a person's. */
  public static ToolServer attached(GatewayClient gateway, InputStream in, OutputStream out)
      throws IOException, InterruptedException {
    if (gateway.get("/me").path("role").asText().equals("operator")) {
      throw new BadInput(
          "an operator's token would let the assistant start runs and dose with nobody's approval; make one with 'labgate tokens add NAME --role agent'");
    }
    gateway.get("/state"); // Refuses a bench that is not named, or not there.
    return new ToolServer(null, new GoalTools(() -> gateway), in, out);
  }

  /** Answers from now on, so that the client need not wait for the devices to be reached. */
  public void start(String version) throws IOException {
    ToolCatalogue catalogue =
        tools == null
            ? ToolCatalogue.attached()
            : goals == null ? ToolCatalogue.byHand() : ToolCatalogue.both();
    var server =
        McpServer.async(transport)
            .jsonMapper(mapper)
            .serverInfo("labgate", version)
            .instructions(catalogue.instructions())
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            // The tools check for themselves, in plainer words, and a stop must never be refused.
            .validateToolInputs(false);
    for (JsonNode tool : catalogue.tools()) {
      server.toolCall(
          JSON.treeToValue(tool, McpSchema.Tool.class), (exchange, request) -> call(request));
    }
    server.build();
    transport.start();
  }

  public AgentFactory agents() {
    return Objects.requireNonNull(tools)::agent;
  }

  /** Adds to the run's plan what the tools need. */
  public void join(Plan plan) {
    Objects.requireNonNull(tools).join(plan);
  }

  /** After a run, stays to tell the client how it ended. Returns at once if none took place. */
  public void awaitLeaving() throws InterruptedException {
    if (tools == null || tools.hasEnded()) {
      gone.await();
    }
  }

  /** Whether the client went on to goals, so that the end of its own run says nothing. */
  public boolean handedOver() {
    return handedOver;
  }

  @Override
  public void close() {
    transport.close();
  }

  private synchronized void clientGone(String why) {
    if (gone.getCount() > 0) {
      if (tools != null) {
        tools.end(why);
      }
      gone.countDown();
    }
  }

  private Mono<McpSchema.CallToolResult> call(McpSchema.CallToolRequest request) {
    JsonNode arguments =
        JSON.valueToTree(Objects.requireNonNullElse(request.arguments(), Map.of()));
    CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    // The answer itself is not cancelled, since the count of open calls depends on it.
    return Mono.fromFuture(answer(request.name(), arguments, cancelled), true)
        .doFinally(
            signal -> {
              if (signal == SignalType.CANCEL) {
                cancelled.complete(true);
              }
            })
        .map(
            answer ->
                McpSchema.CallToolResult.builder()
                    .addTextContent(answer.json().toString())
                    .structuredContent(answer.json())
                    .isError(answer.refused())
                    .build());
  }

  private CompletableFuture<Answer> answer(
      String tool, JsonNode arguments, CompletableFuture<?> cancelled) {
    Tools own = tools;
    if (own != null && (goals == null || (!handedOver && Tools.NAMES.contains(tool)))) {
      return own.call(tool, arguments, cancelled);
    } else if (own != null && tool.equals("act")) {
      return CompletableFuture.completedFuture(
          Answer.error("the bench now works by goals; use hold or start_recipe"));
    }
    return Objects.requireNonNull(goals)
        .call(tool, arguments, cancelled)
        .thenApply(
            answer -> {
              if (own != null && GoalTools.STARTING.contains(tool) && !answer.refused()) {
                handedOver = true;
                own.end("the client went on to goals");
              }
              return answer;
            });
  }
}
