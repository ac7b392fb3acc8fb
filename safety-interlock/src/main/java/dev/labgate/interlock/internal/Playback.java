package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.rules.RuleSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A core that is given recorded inputs, in place of a clock and devices. */
public final class Playback {
  /** No driver leaves this many calls unanswered. */
  private static final int TICKETS_KEPT = 256;

  private final InterlockLogic core;
  private final Map<String, Line> byName = new HashMap<>();

  /** The tickets that one device was lately given, latest last. */
  private record Line(
      int index, @Nullable Connection twin, List<Long> polls, List<Long> commands) {}

  /** A failure of the original run, as it described itself. */
  private static final class RecordedFailure extends RuntimeException {
    RecordedFailure(String text) {
      super(text);
    }
  }

  /** Each of {@code twins} gets its device's polls and commands again, and is not listened to. */
  public Playback(
      Bench bench, boolean unprotected, Map<String, Connection> twins, Consumer<Event> listener) {
    List<Line> lines = new ArrayList<>();
    for (Device device : bench.devices()) {
      Line line =
          new Line(lines.size(), twins.get(device.name()), new ArrayList<>(), new ArrayList<>());
      lines.add(line);
      byName.put(device.name(), line);
    }
    core =
        new InterlockLogic(
            bench, unprotected ? RuleSet.NONE : RuleSet.FULL, new Echo(lines, listener));
  }

  /** As the live interlock gives its core an input. */
  public void give(long nanos, Input input) {
    core.at(nanos);
    try {
      apply(input);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError bug) {
      core.failed(bug);
    }
  }

  private void apply(Input input) {
    if (input instanceof Input.Control control) {
      apply(control);
    } else if (input instanceof Input.Polled polled) {
      Line line = byName.get(polled.device());
      if (line != null && polled.behind() < line.polls().size()) {
        core.polled(line.index(), ticket(line.polls(), polled.behind()), polled.poll());
      }
    } else if (input instanceof Input.Announced announced) {
      core.announced(announced.device(), announced.reading());
    } else if (input instanceof Input.Answered answered) {
      Line line = byName.get(answered.device());
      if (line != null && answered.behind() < line.commands().size()) {
        core.completed(ticket(line.commands(), answered.behind()), answered.outcome());
      }
    } else if (input instanceof Input.Asked asked && asked.send()) {
      core.request(asked.device(), asked.command());
    } else if (input instanceof Input.Asked asked) {
      core.check(asked.device(), asked.command());
    } else if (input instanceof Input.Tripped tripped) {
      core.trip(tripped.trip());
    } else if (input instanceof Input.ByHand hand) {
      core.byHand(hand.ml());
    } else if (input instanceof Input.Refilled bottle) {
      core.refill(bottle);
    } else if (input instanceof Input.Raised raised) {
      core.raise(raised);
    } else if (input instanceof Input.Inherited inherited) {
      core.recall(inherited.unproved());
    } else if (input instanceof Input.Recalled recalled) {
      core.recall(recalled);
    }
  }

  private void apply(Input.Control control) {
    switch (control.word()) {
      case START -> core.start();
      case TICK -> core.tick();
      case CLEAR_ALARM -> core.clearAlarm();
      case ACKNOWLEDGE -> core.acknowledge();
      case RESET -> core.reset(control.who());
      case INHIBIT -> core.inhibit(control.who(), control.reason());
      case RELEASE -> core.release(control.who());
      case CLOSE -> core.close();
      case LEAVE -> core.leave();
      case FAILED -> core.failed(new RecordedFailure(control.reason()));
    }
  }

  private static long ticket(List<Long> tickets, int behind) {
    return tickets.get(tickets.size() - 1 - behind);
  }

  private record Echo(List<Line> lines, Consumer<Event> listener) implements Effects {
    @Override
    public void poll(int deviceIndex, long ticket) {
      Connection twin = lines.get(deviceIndex).twin();
      keep(lines.get(deviceIndex).polls(), ticket);
      if (twin != null) {
        twin.sensor().read(ignored -> {});
      }
    }

    @Override
    public void send(int deviceIndex, Command command, long ticket) {
      Connection twin = lines.get(deviceIndex).twin();
      keep(lines.get(deviceIndex).commands(), ticket);
      if (twin != null) {
        Objects.requireNonNull(twin.actuator()).send(command, ignored -> {});
      }
    }

    @Override
    public void compensate(int deviceIndex, double celsius) {
      Connection twin = lines.get(deviceIndex).twin();
      if (twin != null) {
        twin.sensor().compensate(celsius);
      }
    }

    @Override
    public void emit(Event event) {
      listener.accept(event);
    }

    private static void keep(List<Long> tickets, long ticket) {
      if (tickets.size() == 2 * TICKETS_KEPT) {
        tickets.subList(0, TICKETS_KEPT).clear();
      }
      tickets.add(ticket);
    }
  }
}
