package dev.labgate.interlock;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Role;
import dev.labgate.interlock.internal.Input;
import dev.labgate.interlock.internal.InputRecorder;
import dev.labgate.interlock.internal.InterlockLogic;
import dev.labgate.interlock.internal.devices.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries the core's effects to the drivers and the listener, and the answers back. */
final class DriverBridge implements Effects {
  /** A device that floods must not keep the interlock from its other work. */
  private static final long CROSSING_GAP_NANOS = Clock.toNanos(0.1);

  private final Connection[] connections;
  private final Consumer<Event> listener;
  private final Runnable beforeTrip;
  private final Scheduler scheduler;
  private final Consumer<Runnable> step;
  private final @Nullable InputRecorder tap;
  private final List<Device> devices;
  private final int[] polls;
  private final int[] commands;
  private final List<Event> held = new ArrayList<>();
  private @Nullable InterlockLogic core;
  private long nanos;

  DriverBridge(
      Bench bench,
      Map<String, Connection> byName,
      Consumer<Event> listener,
      Runnable beforeTrip,
      Scheduler scheduler,
      Consumer<Runnable> step) {
    this.connections = new Connection[bench.devices().size()];
    for (int i = 0; i < connections.length; i++) {
      Device device = bench.devices().get(i);
      Connection connection = byName.get(device.name());
      if (connection == null || (connection.actuator() == null && device.role() != Role.SENSOR)) {
        throw new IllegalArgumentException("no client for " + device.name());
      }
      connections[i] = connection;
    }
    this.listener = listener;
    this.beforeTrip = beforeTrip;
    this.scheduler = scheduler;
    this.step = step;
    this.tap = scheduler instanceof InputRecorder tapped ? tapped : null;
    this.devices = bench.devices();
    this.polls = new int[connections.length];
    this.commands = new int[connections.length];
  }

  void answerTo(InterlockLogic answered) {
    this.core = answered;
  }

  /** Lets a reading past a limit in at once. Others wait for their poll, and cost nothing here. */
  void listenForCrossings(Bench bench) {
    for (int i = 0; i < connections.length; i++) {
      String device = devices.get(i).name();
      AtomicLong quietUntil = new AtomicLong(Long.MIN_VALUE);
      connections[i]
          .sensor()
          .onAnnouncement(
              reading -> {
                boolean crossed =
                    reading.quality() != Quality.BAD
                        && !bench.limits(reading.quantity()).contains(reading.value());
                if (crossed && reading.takenNanos() >= quietUntil.get()) {
                  quietUntil.set(reading.takenNanos() + CROSSING_GAP_NANOS);
                  answer(
                      () -> {
                        tap(new Input.Announced(device, reading));
                        Objects.requireNonNull(core).announced(device, reading);
                      });
                }
              });
    }
  }

  /** Sets the time of the next input. */
  void at(long now) {
    this.nanos = now;
  }

  void tap(Input input) {
    try {
      if (tap != null) {
        tap.input(nanos, input);
      }
    } catch (RuntimeException ignored) {
      // A broken tap must not keep an input from the core.
    }
  }

  @Override
  public void poll(int deviceIndex, long ticket) {
    Consumer<Poll> done = new AskedPoll(deviceIndex, ticket);
    try {
      connections[deviceIndex].sensor().read(done);
    } catch (RuntimeException bug) {
      done.accept(new Poll.Silent("its driver failed: " + bug));
    }
  }

  @Override
  public void send(int deviceIndex, Command command, long ticket) {
    int number = ++commands[deviceIndex];
    Consumer<Outcome> done =
        outcome ->
            answer(
                () -> {
                  if (tap != null) {
                    tap(
                        new Input.Answered(
                            devices.get(deviceIndex).name(),
                            commands[deviceIndex] - number,
                            outcome));
                  }
                  Objects.requireNonNull(core).completed(ticket, outcome);
                });
    try {
      Objects.requireNonNull(connections[deviceIndex].actuator()).send(command, done);
    } catch (RuntimeException bug) {
      done.accept(new Outcome.Unknown("its driver failed: " + bug));
    }
  }

  @Override
  public void compensate(int deviceIndex, double celsius) {
    connections[deviceIndex].sensor().compensate(celsius);
  }

  @Override
  public void emit(Event event) {
    if (event instanceof Event.Tripped || !held.isEmpty()) {
      held.add(event);
    } else {
      tell(event);
    }
  }

  /** Ends an input. A trip is told only now, so that its stops wait for no listener. */
  void release() {
    if (held.isEmpty()) {
      return;
    }
    beforeTrip.run();
    for (int i = 0; i < held.size(); i++) {
      tell(held.get(i));
    }
    held.clear();
  }

  private void tell(Event event) {
    try {
      try {
        if (tap != null) {
          tap.event(event);
        }
      } finally {
        listener.accept(event);
      }
    } catch (RuntimeException ignored) {
      // A broken listener must not keep a stop from going out.
    }
  }

  private void answer(Runnable input) {
    scheduler.execute(new Step(input));
  }

  // Polls are most of a simulation's work. They use classes, since a lambda is slow to make until
  // Java's last compiler has reached it.

  private final class Step implements Runnable {
    private final Runnable input;

    Step(Runnable input) {
      this.input = input;
    }

    @Override
    public void run() {
      step.accept(input);
    }
  }

  private final class AskedPoll implements Consumer<Poll> {
    private final int deviceIndex;
    private final long ticket;
    private final int number;
    private final long askedNanos = nanos;

    AskedPoll(int deviceIndex, long ticket) {
      this.deviceIndex = deviceIndex;
      this.ticket = ticket;
      this.number = ++polls[deviceIndex];
    }

    @Override
    public void accept(Poll poll) {
      answer(
          new Runnable() {
            @Override
            public void run() {
              file(poll);
            }
          });
    }

    private void file(Poll poll) {
      if (tap != null) {
        String device = devices.get(deviceIndex).name();
        tap(new Input.Polled(device, polls[deviceIndex] - number, nanos - askedNanos, poll));
      }
      Objects.requireNonNull(core).polled(deviceIndex, ticket, poll);
    }
  }
}
