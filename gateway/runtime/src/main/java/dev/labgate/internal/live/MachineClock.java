package dev.labgate.internal.live;

import dev.labgate.api.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Monotonic time that goes on while the machine sleeps, so that readings from before a sleep are
 * old after it. {@link System#nanoTime} stands still then. The wall clock only says when to look: a
 * sleep is believed from the system's uptime alone, so setting the date changes nothing.
 */
public final class MachineClock implements Clock {
  private static final long NOTICED_NANOS = Clock.toNanos(0.25);

  private final LongSupplier awakeNanos;
  private final LongSupplier wallMillis;
  private final Supplier<OptionalDouble> uptimeS;
  private final long origin;
  private final OptionalDouble originUptimeS;
  private volatile long wallLead;
  private volatile long slept;

  public MachineClock() {
    this(System::nanoTime, System::currentTimeMillis, MachineClock::linuxUptimeS);
  }

  MachineClock(LongSupplier awakeNanos, LongSupplier wallMillis, Supplier<OptionalDouble> uptimeS) {
    this.awakeNanos = awakeNanos;
    this.wallMillis = wallMillis;
    this.uptimeS = uptimeS;
    origin = awakeNanos.getAsLong();
    originUptimeS = uptimeS.get();
    wallLead = TimeUnit.MILLISECONDS.toNanos(wallMillis.getAsLong());
  }

  @Override
  public long nanos() {
    long lead = TimeUnit.MILLISECONDS.toNanos(wallMillis.getAsLong()) - awake();
    if (Math.abs(lead - wallLead) > NOTICED_NANOS) {
      countSleep();
      wallLead = lead; // Only now, or another thread could miss the sleep.
    }
    return awake() + slept;
  }

  /** Reads in such an order that a pause between the two clocks is never taken for a sleep. */
  private synchronized void countSleep() {
    OptionalDouble now = uptimeS.get();
    if (now.isPresent() && originUptimeS.isPresent()) {
      long total = Clock.toNanos(now.getAsDouble() - originUptimeS.getAsDouble()) - awake();
      if (total - slept > NOTICED_NANOS) {
        slept = total;
      }
    }
  }

  private long awake() {
    return awakeNanos.getAsLong() - origin;
  }

  /** CLOCK_BOOTTIME, which Java offers in no other way. */
  private static OptionalDouble linuxUptimeS() {
    try {
      return OptionalDouble.of(
          Double.parseDouble(Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0]));
    } catch (IOException | NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }
}
