package dev.labgate.internal.live;

import dev.labgate.api.Clock;
import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.session.Backend;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Devices in real time, with a thread for the interlock and one for each run's loop. */
public final class DeviceBackend implements Backend, AutoCloseable {
  private static final long HEAD_START_NANOS = Clock.toNanos(0.002);

  private final Clock clock;
  private final OpenDevices devices;
  private final ThreadScheduler thread;

  /** The devices must have been opened with this clock. Closing closes them. */
  public DeviceBackend(Clock clock, OpenDevices devices) {
    this.clock = clock;
    this.devices = devices;
    thread = start("interlock");
  }

  /** Does no I/O yet. */
  public static DeviceBackend of(Bench bench) {
    Clock clock = new MachineClock();
    return new DeviceBackend(clock, new OpenDevices(bench, clock));
  }

  public Map<String, BlockingDevice> handles() {
    return devices.handles();
  }

  @Override
  public Scheduler scheduler() {
    return thread;
  }

  @Override
  public Map<String, Connection> connections() {
    return devices.connections();
  }

  @Override
  public LoopThread loopThread() {
    ThreadScheduler loop = start("loop");
    return new LoopThread(loop, loop::close);
  }

  @Override
  public void letStopsLeave() {
    LockSupport.parkNanos(HEAD_START_NANOS);
  }

  @Override
  public void close() {
    thread.close();
    devices.close();
  }

  private ThreadScheduler start(String name) {
    return ThreadScheduler.start(name, clock, failure -> {}); // The session guards each task.
  }
}
