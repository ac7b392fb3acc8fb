package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Journal;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.io.ByteArrayEndPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class SharedWorkTest {
  private static final ApiResponse DONE = ApiResponse.ok(Json.object());

  private final SharedWork work = new SharedWork(new Workers("test", 1, 4));
  private final AtomicInteger begun = new AtomicInteger();
  private final CompletableFuture<BooleanSupplier> running = new CompletableFuture<>();
  private final CompletableFuture<Boolean> goOn = new CompletableFuture<>();

  private CompletableFuture<ApiResponse> ask(String key, ByteArrayEndPoint client) {
    return ask(
        key,
        client,
        abandoned -> {
          begun.incrementAndGet();
          running.complete(abandoned);
          goOn.join();
          return DONE;
        });
  }

  private CompletableFuture<ApiResponse> ask(
      String key, ByteArrayEndPoint client, SharedWork.Job job) {
    return ((ApiResponse.Later) work.shared(key, job).content())
        .begin(new WaitingClient(client)::left);
  }

  @Test
  void equalRequestsShareWorkThatLastsWhileAnyOfThemWaits() {
    ByteArrayEndPoint first = new ByteArrayEndPoint();
    var unused = ask("a", first);
    CompletableFuture<ApiResponse> second = ask("a", new ByteArrayEndPoint());
    BooleanSupplier abandoned = running.join();
    first.addInputEOF();

    assertThat(abandoned.getAsBoolean()).isFalse();
    goOn.complete(true);
    assertThat(second.join()).isSameAs(DONE);
    assertThat(begun).hasValue(1);
    ask("a", new ByteArrayEndPoint()).join();
    assertThat(begun).hasValue(2);
  }

  @Test
  void workThatNobodyWaitsForIsNotBegunAndTakesNoNewClient() {
    ByteArrayEndPoint client = new ByteArrayEndPoint();
    var unused = ask("a", client);
    CompletableFuture<ApiResponse> queued = ask("b", client);
    BooleanSupplier abandoned = running.join();
    client.addInputEOF();

    assertThat(abandoned.getAsBoolean()).isTrue();
    CompletableFuture<ApiResponse> later = ask("a", new ByteArrayEndPoint());
    goOn.complete(true);
    assertThat(queued.join().status()).isEqualTo(503);
    assertThat(later.join()).isSameAs(DONE);
    assertThat(begun).hasValue(2);
  }

  @Test
  void aScanEndsWithinARowOfItsClientsLeaving(@TempDir Path data) {
    String id = Recorded.run(data);
    ByteArrayEndPoint client = new ByteArrayEndPoint();
    AtomicInteger read = new AtomicInteger();
    SharedWork.Job scan =
        abandoned -> {
          try (Journal journal = Journal.read(data, abandoned)) {
            journal.scan(
                id,
                kind -> true,
                entry -> {
                  read.incrementAndGet();
                  client.addInputEOF();
                });
          }
          return DONE;
        };

    assertThat(ask("a", client, scan).join().status()).isEqualTo(503);
    assertThat(read).hasValue(1);
  }

  @Test
  void aClientThatSentItsNextRequestEarlyHasNotLeftAndIsToldToRepeatIt() {
    WaitingClient client = new WaitingClient(new ByteArrayEndPoint("GET /", 16));

    assertThat(client.left()).isFalse();
    assertThat(client.answer(DONE).headers()).containsEntry("Connection", "close");
  }
}
