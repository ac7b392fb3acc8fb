package dev.labgate.internal.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Hold;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.approval.ApprovalRequest;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Recipient;
import dev.labgate.internal.files.Recipient.News;
import dev.labgate.internal.live.LiveBench;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.terminal.RunText;
import dev.labgate.internal.terminal.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A run's notifications, in a chemist's words. Sending never blocks; closing does. */
public final class RunNotifications {
  private static final Duration LAST_WAIT = Duration.ofSeconds(5);

  /** An alarm that comes and goes is told this often at most. */
  private static final long REPEAT_NANOS = Clock.toNanos(900);

  /** A shorter hold is worth waking nobody for. */
  private static final long LONG_HOLD_NANOS = Clock.toNanos(120);

  /** By source, the holds that have not been told yet. */
  private final Map<String, Event.Held> shortHolds = new ConcurrentHashMap<>();

  private final Set<String> longHolds = ConcurrentHashMap.newKeySet();
  private final Map<String, Long> toldNanos = new ConcurrentHashMap<>();
  private final List<Recipient> recipients;
  private final Notice.Source source;
  private final Terminal output;
  private volatile @Nullable Notifier notifier;
  private int questionTold = -1;
  private boolean takeOverTold;

  public RunNotifications(List<Recipient> recipients, Notice.Source source, Terminal output) {
    this.recipients = recipients;
    this.source = source;
    this.output = output;
  }

  /** {@code journal} takes an event's kind and body. */
  public void begin(BiConsumer<String, JsonNode> journal) {
    notifier =
        new Notifier(
            recipients,
            source,
            delivery -> {
              journal.accept(
                  "notification",
                  Json.object()
                      .put("to", delivery.recipient())
                      .put("event", delivery.event())
                      .put("attempts", delivery.attempts())
                      .put("failure", delivery.failure()));
              if (!delivery.failure().isEmpty()) {
                output.warn(
                    "labgate: "
                        + delivery.recipient()
                        + " was not told ("
                        + delivery.event()
                        + "): "
                        + delivery.failure());
              }
            });
  }

  /** Starts the heartbeats, which beat only while the bench's interlock answers. */
  public void beatFor(LiveBench live) {
    Objects.requireNonNull(notifier).beatWhile(() -> live.status().isPresent());
  }

  /** Tells the heartbeats' services that the gateway ends in order. */
  public void endBeats(List<String> unconfirmed) {
    Optional.ofNullable(notifier).ifPresent(open -> open.endBeats(unconfirmed.isEmpty()));
  }

  /** Tells of trips, alarms, long holds and what is kept on. Never blocks. */
  public void see(Event event) {
    if (event instanceof Event.Tripped tripped) {
      trip(tripped.trip(), event.nanos());
    } else if (event instanceof Event.Alarmed alarmed
        && alarmed.alarm().state() == Alarm.State.UNACKNOWLEDGED) {
      alarm(alarmed.alarm(), event.nanos());
    } else if (event instanceof Event.Held held) {
      shortHolds.put(held.hold().source(), held);
    } else if (event instanceof Event.HoldEnded ended
        && shortHolds.remove(ended.hold().source()) == null
        && longHolds.remove(ended.hold().source())) {
      hold(
          ended.hold(), "ended", "the hold has ended after " + Durations.describe(ended.seconds()));
    } else if (event instanceof Event.Kept kept && !kept.reasons().isEmpty()) {
      send(
          News.ALARM,
          "labgate stays: " + RunText.kept(kept.reasons()),
          Json.object()
              .put("rule", "kept")
              .put("source", "safe-state")
              .set("kept", Json.tree(kept.reasons())));
    }
    for (Event.Held held : List.copyOf(shortHolds.values())) {
      if (event.nanos() - held.nanos() >= LONG_HOLD_NANOS
          && shortHolds.remove(held.hold().source(), held)) {
        longHolds.add(held.hold().source());
        hold(
            held.hold(),
            "lasting",
            "on hold for " + Durations.describe(Clock.toSeconds(LONG_HOLD_NANOS)));
      }
    }
  }

  private void hold(Hold hold, String state, String news) {
    send(
        News.ALARM,
        news + ": " + RunText.hold(hold),
        Json.object().put("rule", hold.rule()).put("source", hold.source()).put("hold", state));
  }

  /** The last one of a gateway that stayed after its run. */
  public void stayEnded(Set<String> leftOn, List<String> unconfirmed) {
    send(
        News.ALARM,
        RunText.stayEnded(leftOn, unconfirmed),
        Json.object().put("rule", "kept").put("source", "safe-state").set("kept", Json.object()));
    endBeats(unconfirmed);
    close().forEach(output::warn);
  }

  private void alarm(Alarm alarm, long nanos) {
    String key = alarm.rule() + " " + alarm.source();
    Long told = toldNanos.get(key);
    if (told == null || nanos - told >= REPEAT_NANOS) {
      toldNanos.put(key, nanos);
      send(
          News.ALARM,
          "alarm: " + RunText.alarm(alarm),
          Json.object().put("rule", alarm.rule()).put("source", alarm.source()));
    }
  }

  private void trip(Trip trip, long nanos) {
    toldNanos.put(trip.rule() + " " + trip.source(), nanos); // Its alarm would say the same.
    send(
        News.TRIP,
        "TRIPPED: " + RunText.trip(trip),
        Json.object().put("rule", trip.rule()).put("source", trip.source()));
  }

  public void approval(ApprovalRequest request, String words) {
    send(News.APPROVAL, "approval needed: " + words, request.toJson());
  }

  /** Once for each question. */
  public void question(int number, String text) {
    if (number != questionTold) {
      questionTold = number;
      send(
          News.APPROVAL,
          "the run asks: " + text + " To answer: labgate answer",
          Json.object().put("question", text));
    }
  }

  /** Once. */
  public void takeOver(String why) {
    if (!takeOverTold) {
      takeOverTold = true;
      send(News.ANOMALY, "the rule agent has taken over, since " + why, Json.object());
    }
  }

  public void anomaly(String anomaly) {
    send(News.ANOMALY, "stopping, and a person is needed: " + anomaly, Json.object());
  }

  /** Sends the last one, and says what did not arrive. */
  public List<String> finish(RunResult run) {
    String outcome =
        (run.ending().kind() == Ending.Kind.UNREACHABLE ? Ending.Kind.FAILED : run.ending().kind())
            .text();
    ObjectNode facts = Json.object().put("outcome", outcome).put("duration_s", run.durationS());
    run.unconfirmed().forEach(facts.putArray("unconfirmed")::add);
    send(
        News.FINISHED,
        "run "
            + outcome
            + " after "
            + Durations.describe(run.durationS())
            + ", safe state "
            + RunText.safeState(run.unconfirmed())
            + ": "
            + run.ending().message()
            + (run.kept().isEmpty() ? "" : ". " + RunText.kept(run.kept())),
        facts);
    endBeats(run.unconfirmed());
    return close();
  }

  public List<String> close() {
    Notifier open = notifier;
    notifier = null;
    return open == null
        ? List.of()
        : open.close(LAST_WAIT).stream().map(line -> line + ".").toList();
  }

  /** The queue of a served bench cannot go on without a person. */
  public void queueWaits(String why) {
    send(News.APPROVAL, why, Json.object().put("queue", "waiting"));
  }

  private void send(News news, String detail, ObjectNode facts) {
    Notifier open = notifier;
    if (open != null) {
      open.send(new Notice(news, detail, facts));
    }
  }
}
