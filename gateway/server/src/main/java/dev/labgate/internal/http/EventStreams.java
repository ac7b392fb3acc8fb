package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.access.AcceptedTokens;
import dev.labgate.internal.access.Token;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.FeedEvent;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The event streams. One thread renders the state once a beat, and offers it to each. Nothing is
 * queued for a reader: one that is not ready misses the beat, and takes its news from a shared
 * ring.
 */
final class EventStreams implements AutoCloseable {
  private static final int KEPT_NEWS = 500;
  private static final int BEATS_PER_HEARTBEAT = 8;
  private static final byte[] HEARTBEAT = frame("", "heartbeat", Json.object());

  /** A piece of news, ready for the wire. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Framed(long seq, byte[] bytes) {}

  private final ServedBenches.Entry bench;
  private final AcceptedTokens acceptedTokens;
  private final int most;
  private final Consumer<String> warnings;
  private final Deque<Framed> ring = new ArrayDeque<>();
  private final Set<EventStream> open = ConcurrentHashMap.newKeySet();
  private final BenchService.Subscription subscription;
  private final ScheduledExecutorService beater =
      Executors.newSingleThreadScheduledExecutor(Workers.named("streams"));
  private long beats;

  EventStreams(
      ServedBenches.Entry bench,
      AcceptedTokens acceptedTokens,
      ServerLimits limits,
      Consumer<String> warnings) {
    this.bench = bench;
    this.acceptedTokens = acceptedTokens;
    this.most = limits.streams();
    this.warnings = warnings;
    subscription = bench.service().subscribe(0, this::keep);
    long beatMs = limits.beat().toMillis();
    var unused = beater.scheduleWithFixedDelay(this::beat, beatMs, beatMs, TimeUnit.MILLISECONDS);
  }

  ApiResponse open(ApiRequest call) {
    String lastId = call.lastEventId();
    long latest =
        news().stream().mapToLong(Framed::seq).reduce(bench.service().snapshot().seq(), Math::max);
    long asked =
        lastId != null
            ? ApiRequest.whole("Last-Event-ID", lastId, 0, Long.MAX_VALUE)
            : call.whole("after", 0, Long.MAX_VALUE, latest);
    byte[] state = state();
    // An id from the future is from before a restart, so all that is kept is new to its reader.
    EventStream stream = admitted(call.caller(), asked > latest ? 0 : asked, call.hangUp());
    return new ApiResponse(
        200,
        Map.of("Content-Type", "text/event-stream", "X-Accel-Buffering", "no"),
        (out, done) -> stream.begin(out, done, () -> stream.offer(news(), state)));
  }

  private synchronized EventStream admitted(Token token, long afterSeq, Runnable hangUp) {
    if (open.size() >= most
        || open.stream().filter(stream -> stream.token.equals(token)).count() >= most / 2) {
      throw new Problem(
          Problem.Code.BUSY,
          "there may be " + most + " event streams, and " + most / 2 + " for one token");
    }
    EventStream stream = new EventStream(token, afterSeq, hangUp, open::remove);
    open.add(stream);
    return stream;
  }

  private void beat() {
    if (open.isEmpty()) {
      return;
    }
    try {
      acceptedTokens.refresh();
      open.stream().filter(stream -> !acceptedTokens.holds(stream.token)).forEach(EventStream::end);
      List<Framed> news = news();
      ByteArrayOutputStream now = new ByteArrayOutputStream();
      now.writeBytes(state());
      if (++beats % BEATS_PER_HEARTBEAT == 0) {
        now.writeBytes(HEARTBEAT);
      }
      byte[] frames = now.toByteArray();
      open.forEach(stream -> stream.offer(news, frames));
    } catch (RuntimeException e) {
      // A reader must not take silence for a bench that is at rest.
      open.forEach(EventStream::end);
      warnings.accept("the event streams were ended: " + e);
    }
  }

  private byte[] state() {
    return frame("", "state", bench.state());
  }

  private void keep(FeedEvent news) {
    Framed framed =
        new Framed(news.seq(), frame("id: " + news.seq() + "\n", "news", Json.tree(news)));
    synchronized (ring) {
      ring.add(framed);
      if (ring.size() > KEPT_NEWS) {
        ring.remove();
      }
    }
  }

  private List<Framed> news() {
    synchronized (ring) {
      return List.copyOf(ring);
    }
  }

  /** JSON escapes line ends, so no text can begin a field or an event. */
  private static byte[] frame(String id, String event, JsonNode data) {
    String json = new String(Json.bytes(data), StandardCharsets.UTF_8);
    return (id + "event: " + event + "\ndata: " + json + "\n\n").getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    subscription.close();
    beater.shutdownNow();
    open.forEach(EventStream::end);
  }
}
