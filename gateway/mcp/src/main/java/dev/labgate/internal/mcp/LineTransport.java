package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.BoundedLines;
import dev.labgate.internal.files.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * The protocol's standard-input transport: one message a line. The SDK's own cannot guard a bench:
 * it stops reading at the first bad line, tells nobody that its input has ended, queues without
 * limit, and fails when two threads answer at once. Its session ignores a cancellation and holds a
 * ping until the handshake is over, so both are served here.
 */
final class LineTransport implements McpServerTransportProvider, McpServerTransport {
  static final int LONGEST_MESSAGE_BYTES = 65_536;
  static final int MOST_UNREAD = 256;
  private static final long FAREWELL_MS = 2000;
  private static final Object END = new Object();

  private final McpJsonMapper json;
  private final InputStream in;
  private final OutputStream out;
  private final Consumer<String> gone;
  private final BlockingQueue<Object> outbox = new ArrayBlockingQueue<>(MOST_UNREAD);
  private final AtomicInteger unanswered = new AtomicInteger();
  private final Map<Object, Disposable> openRequests = new ConcurrentHashMap<>();
  private final Thread writer = daemon("mcp-write", this::write);
  private @Nullable McpServerSession session;

  /** {@code gone} is told why the client can no longer be served, perhaps more than once. */
  LineTransport(McpJsonMapper json, InputStream in, OutputStream out, Consumer<String> gone) {
    this.json = json;
    this.in = in;
    this.out = out;
    this.gone = gone;
  }

  void start() {
    writer.start();
    daemon("mcp-read", this::read).start();
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(this);
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.fromRunnable(() -> post(message));
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return json.convertValue(data, type);
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return Objects.requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public List<String> protocolVersions() {
    return McpServerTransportProvider.super.protocolVersions();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.fromRunnable(this::close);
  }

  /** Gives the last answers a moment to be written. */
  @Override
  public void close() {
    post(END);
    try {
      writer.join(FAREWELL_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void read() {
    try {
      BoundedLines lines = new BoundedLines(in, LONGEST_MESSAGE_BYTES);
      for (BoundedLines.Line line = lines.next(); line != null; line = lines.next()) {
        if (line.tooLong()) {
          refuse(
              McpSchema.ErrorCodes.INVALID_REQUEST,
              "a message may have " + LONGEST_MESSAGE_BYTES + " bytes at most");
        } else if (!line.text().isBlank()) {
          take(line.text());
        }
      }
    } catch (IOException closed) {
      // The same as the end of the input.
    } finally {
      gone.accept("the client left");
    }
  }

  private void take(String line) {
    McpSchema.JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(json, line);
    } catch (IOException | RuntimeException e) {
      refuse(McpSchema.ErrorCodes.PARSE_ERROR, "expected one JSON-RPC message on each line");
      return;
    }
    if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")) {
      if (notice.params() instanceof Map<?, ?> params) {
        Optional.ofNullable(params.get("requestId"))
            .map(openRequests::remove)
            .ifPresent(Disposable::dispose);
      }
    } else if (!(message instanceof McpSchema.JSONRPCRequest request)) {
      handle(message, Disposables.swap());
    } else if (request.method().equals(McpSchema.METHOD_PING)) {
      post(McpSchema.JSONRPCResponse.result(request.id(), Map.of()));
    } else {
      Disposable.Swap work = Disposables.swap();
      openRequests.put(request.id(), work);
      handle(withoutBatches(request), work);
    }
  }

  private void handle(McpSchema.JSONRPCMessage message, Disposable.Swap work) {
    // The SDK keeps whatever comes before the handshake, and stops are never refused.
    if (unanswered.incrementAndGet() > MOST_UNREAD) {
      openRequests.values().remove(work);
      gone.accept("the client sent over " + MOST_UNREAD + " messages that are still open");
      return;
    }
    work.update(
        Objects.requireNonNull(session)
            .handle(message)
            .onErrorComplete()
            .doFinally(
                signal -> {
                  openRequests.values().remove(work);
                  unanswered.decrementAndGet();
                })
            .subscribe());
  }

  /**
   * One version demands batches, which are refused. Its clients are offered the one before it,
   * since they cannot know the latest, which the SDK would offer.
   */
  private static McpSchema.JSONRPCRequest withoutBatches(McpSchema.JSONRPCRequest request) {
    if (!(request.params() instanceof Map<?, ?> params)
        || !ProtocolVersions.MCP_2025_03_26.equals(params.get("protocolVersion"))) {
      return request;
    }
    Map<Object, Object> older = new HashMap<>(params);
    older.put("protocolVersion", ProtocolVersions.MCP_2024_11_05);
    return new McpSchema.JSONRPCRequest(request.jsonrpc(), request.method(), request.id(), older);
  }

  /** The SDK has no response for a request whose id could not be read. */
  private void refuse(int code, String why) {
    ObjectNode response = Json.object().put("jsonrpc", "2.0").putNull("id");
    response.putObject("error").put("code", code).put("message", why);
    post(response);
  }

  /** Never blocks: answers come on the loop's thread and the interlock's. */
  private void post(Object message) {
    if (!outbox.offer(message)) {
      gone.accept("the client does not read its answers");
    }
  }

  private void write() {
    try {
      for (Object message = outbox.take(); !END.equals(message); message = outbox.take()) {
        out.write((json.writeValueAsString(message) + "\n").getBytes(StandardCharsets.UTF_8));
        out.flush();
      }
    } catch (IOException | InterruptedException closed) {
      // Nobody is left to tell.
    } finally {
      gone.accept("the client left");
    }
  }

  static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
