package dev.labgate.internal.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.station.News;
import dev.labgate.internal.station.Station;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FeedTest {
  private final Feed feed = new Feed();

  private void add(int count, String kind) {
    for (int i = 0; i < count; i++) {
      feed.add(i, kind, "", "", null);
    }
  }

  @Test
  void aStalledSubscriberDelaysNobodyAndThenSeesAGap() throws InterruptedException {
    CompletableFuture<Boolean> stall = new CompletableFuture<>();
    BlockingQueue<Long> slow = new LinkedBlockingQueue<>();
    BlockingQueue<News> quick = new LinkedBlockingQueue<>();
    Station.Subscription stalled =
        feed.subscribe(
            0,
            news -> {
              slow.add(news.seq());
              stall.join();
            });
    add(1, "note");
    assertThat(slow.take()).isEqualTo(1);
    add(3 * Feed.KEPT, "note");
    Station.Subscription fresh = feed.subscribe(Long.MAX_VALUE, quick::add);
    add(1, "trip");
    assertThat(quick.take().kind()).isEqualTo("trip");

    stall.complete(true);
    assertThat(slow.take()).isEqualTo(feed.seq() - Feed.KEPT + 1);
    stalled.close();
    fresh.close();
  }

  @Test
  void marksOutliveOtherNewsAndHaveALimitOfTheirOwn() {
    add(1, "trip");
    add(2 * Feed.KEPT, "decision");
    assertThat(feed.marks(-1)).extracting(News::kind).containsExactly("trip");
    add(2 * Feed.KEPT, "dose");
    assertThat(feed.marks(-1)).hasSize(Feed.KEPT);
  }
}
