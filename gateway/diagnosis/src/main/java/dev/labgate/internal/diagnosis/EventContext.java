package dev.labgate.internal.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The second reading of a run: what stood and what happened round one moment. */
final class EventContext implements Consumer<Entry> {
  private static final double FIRST_BACK_S = 3600;
  private static final double LONGER_BACK_S = 8 * 3600;
  private static final int BEFORE = 8;
  private static final int AFTER = 14;
  private static final int EXCHANGES = 5;
  private static final int LONGEST_EXCHANGE = 4000;

  /** Keeps the last few before the moment and the first few from it on. */
  private final class Round {
    final Deque<Entry> before = new ArrayDeque<>();
    final List<Entry> after = new ArrayList<>();
    final int mostBefore;
    final int mostAfter;

    Round(int mostBefore, int mostAfter) {
      this.mostBefore = mostBefore;
      this.mostAfter = mostAfter;
    }

    /** False if there was no room left for it. */
    boolean add(Entry entry) {
      if (entry.seconds() < timeS) {
        before.add(entry);
        return before.size() <= mostBefore || before.poll() != null;
      }
      return hasRoomAfter() && after.add(entry);
    }

    boolean hasRoomAfter() {
      return after.size() < mostAfter;
    }

    boolean fullSince(double seconds) {
      return before.size() == mostBefore && before.getFirst().seconds() >= seconds;
    }

    Stream<Entry> all() {
      return Stream.concat(before.stream(), after.stream());
    }
  }

  int step = -1;

  private final Bench bench;
  private final long fromSeq;
  private final double timeS;
  private final String device;
  private final Round story = new Round(BEFORE, AFTER);
  private final Round wire = new Round(EXCHANGES, EXCHANGES);
  private final Round decisions = new Round(1, 1);
  private final List<Entry> ending = new ArrayList<>();
  private final Map<String, Entry> polls = new HashMap<>();
  private final Map<String, String> lastTold = new HashMap<>();
  private JsonNode decision = MissingNode.getInstance();
  private boolean past;

  /** The exchanges are those with {@code device}, or with all if that is empty. */
  EventContext(Bench bench, long fromSeq, double timeS, String device) {
    this.bench = bench;
    this.fromSeq = fromSeq;
    this.timeS = timeS;
    this.device = device;
  }

  /**
   * A context like this one, filled. It reads from an hour before the moment, and from further back
   * only if too little happened in that time.
   */
  EventContext readFrom(RunRecord record) {
    for (double backS = FIRST_BACK_S; ; backS = backS < LONGER_BACK_S ? LONGER_BACK_S : timeS) {
      EventContext read = new EventContext(bench, fromSeq, timeS, device);
      double fromS = Math.max(0, timeS - backS);
      record.scanFrom(fromS, read::wants, read);
      // At first, everything seems to be news.
      double settledS = fromS + backS / 4;
      if (fromS == 0
          || Stream.of(read.story, read.wire, read.decisions)
              .allMatch(round -> round.fullSince(settledS))) {
        return read;
      }
    }
  }

  /** Long after the moment, only the run's ending is still to be told. */
  private boolean wants(String kind) {
    if (!past || story.hasRoomAfter()) {
      return !kind.equals(EventKinds.TICK);
    }
    return switch (kind) {
      case EventKinds.TRIP, EventKinds.END -> true;
      case EventKinds.DECISION -> decisions.hasRoomAfter();
      default -> wire.hasRoomAfter() && isExchange(kind);
    };
  }

  private boolean isExchange(String kind) {
    return device.isEmpty()
        ? kind.equals(EventKinds.VERDICT)
        : kind.equals(EventKinds.POLL)
            || kind.equals(EventKinds.COMMAND)
            || kind.equals(EventKinds.ANSWER);
  }

  @Override
  public void accept(Entry entry) {
    if (entry.seq() < fromSeq) {
      return;
    }
    String kind = entry.kind();
    boolean by = entry.seconds() <= timeS;
    past |= !by;
    if (kind.equals(EventKinds.DECISION)) {
      decisions.add(entry);
      decision = by ? entry.body() : decision;
      step = decision.path("step").asInt(-1);
    } else if (kind.equals(EventKinds.POLL) && by) {
      polls.put(entry.text("device"), entry);
    }
    if (isExchange(kind) && (device.isEmpty() || entry.text("device").equals(device))) {
      wire.add(entry);
    }
    boolean last = kind.equals(EventKinds.TRIP) || kind.equals(EventKinds.END);
    if ((last || story.hasRoomAfter())
        && isNews(entry)
        && !story.add(entry)
        && ending.size() < AFTER) {
      ending.add(entry);
    }
  }

  /** What only repeats itself would crowd out the rest. */
  private boolean isNews(Entry entry) {
    if (entry.kind().equals(EventKinds.POLL) && step < 0 && !entry.text("device").equals(device)) {
      return false; // Devices are still being powered.
    }
    String text = EventSummaries.of(entry);
    String before = lastTold.put(entry.kind() + entry.text("device"), text);
    return !text.isEmpty() && (!text.equals(before) || entry.seconds() == timeS);
  }

  List<CitedEvent> timeline(@Nullable Finding finding) {
    List<CitedEvent> moments =
        Stream.concat(story.all(), ending.stream())
            .map(
                entry ->
                    new CitedEvent(
                        entry.seq(), entry.seconds(), entry.kind(), EventSummaries.of(entry)))
            .collect(Collectors.toCollection(ArrayList::new));
    if (finding != null) {
      moments.add(
          story.before.size(), new CitedEvent(0, timeS, CitedEvent.FIRST_SIGN, finding.summary()));
    }
    return moments;
  }

  List<CitedEvent> exchanges() {
    return Stream.concat(wire.all(), decisions.all())
        .sorted(Comparator.comparingLong(Entry::seq))
        .map(entry -> new CitedEvent(entry.seq(), entry.seconds(), entry.kind(), raw(entry)))
        .toList();
  }

  private static String raw(Entry entry) {
    JsonNode body = entry.body();
    if (entry.kind().equals(EventKinds.DECISION) && body instanceof ObjectNode whole) {
      body = whole.deepCopy().without(List.of("seen", "checkpoint"));
    }
    return DiagnosisText.cut(body.toString(), LONGEST_EXCHANGE);
  }

  Map<String, String> state() {
    Map<String, String> state = new LinkedHashMap<>();
    if (decision.isObject()) {
      state.put(
          "(the agent saw)",
          Stream.of(TargetQuantity.values())
              .map(axis -> axis.word + " " + axis.amount(axis.seen(decision)))
              .collect(Collectors.joining(", ")));
    }
    for (Device each : bench.devices()) {
      Entry poll = polls.get(each.name());
      state.put(each.name(), poll == null ? "not yet read" : EventSummaries.readings(poll));
    }
    return state;
  }
}
