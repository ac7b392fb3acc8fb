package dev.labgate.interlock.internal.responses;

import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Effects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The alarm list. A source has one alarm at a time, so one cause makes one alarm. */
public final class Alarms {
  /** A cause must stay away this long, or a flickering one would raise alarm after alarm. */
  private static final double OFF_DELAY_SECONDS = 5;

  private static final class Entry {
    Alarm alarm;
    double seenAt;

    Entry(Alarm alarm) {
      this.alarm = alarm;
    }
  }

  private final BenchState bench;
  private final Effects effects;
  private final Map<String, Entry> bySource = new LinkedHashMap<>();

  /** The agent's flag, which is apart from the operator's acknowledgement. */
  public boolean flag;

  public Alarms(BenchState bench, Effects effects) {
    this.bench = bench;
    this.effects = effects;
  }

  /** Says that a cause is present now. */
  void raise(String rule, String source, Supplier<String> message) {
    Entry entry = bySource.get(source);
    if (entry == null || !entry.alarm.active()) {
      announce(rule, source, message.get());
    } else {
      entry.seenAt = bench.now;
    }
  }

  /** Says that something has just happened. It takes the place of its source's alarm. */
  void announce(String rule, String source, String message) {
    Entry entry = new Entry(new Alarm(rule, source, message, Alarm.State.UNACKNOWLEDGED));
    entry.seenAt = bench.now;
    bySource.put(source, entry);
    flag = true;
    effects.emit(new Event.Alarmed(bench.nanos(), entry.alarm));
  }

  /** Returns the alarms whose causes have gone. */
  public void review() {
    if (bySource.isEmpty()) {
      return;
    }
    advance(
        entry -> entry.alarm.active() && bench.now - entry.seenAt > OFF_DELAY_SECONDS,
        Alarm.State.RETURNED_UNACKNOWLEDGED);
  }

  public void acknowledge() {
    advance(entry -> entry.alarm.state() != Alarm.State.ACKNOWLEDGED, Alarm.State.ACKNOWLEDGED);
  }

  // Returning and acknowledging each take a new alarm half way, and any other back to normal.
  private void advance(Predicate<Entry> due, Alarm.State halfWay) {
    for (var entries = bySource.values().iterator(); entries.hasNext(); ) {
      Entry entry = entries.next();
      if (due.test(entry)) {
        Alarm old = entry.alarm;
        Alarm.State state =
            old.state() == Alarm.State.UNACKNOWLEDGED ? halfWay : Alarm.State.NORMAL;
        entry.alarm = new Alarm(old.rule(), old.source(), old.message(), state);
        if (state == Alarm.State.NORMAL) {
          entries.remove();
        }
        effects.emit(new Event.Alarmed(bench.nanos(), entry.alarm));
      }
    }
  }

  public List<Alarm> list() {
    return bySource.isEmpty()
        ? List.of()
        : bySource.values().stream().map(entry -> entry.alarm).toList();
  }
}
