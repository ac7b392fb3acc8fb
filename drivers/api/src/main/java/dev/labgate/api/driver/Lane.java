package dev.labgate.api.driver;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Reading;
import dev.labgate.api.SensorClient;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.calltext.CallText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a blocking {@link Driver} on a thread of its own, so that a dead device delays no other.
 *
 * <p>Stops go first, then commands, then polls. Every call is answered once, within twice the
 * device's time-out plus 3 s, even if the driver hangs; nothing is sent for it after that. A dose
 * must go out within one time-out.
 */
public final class Lane implements OpenDevice {
  /** Covers connecting, and the pauses that instruments need between requests. */
  private static final long ALLOWANCE_NANOS = Clock.toNanos(3);

  /** How long a driver may outstay a deadline before its link is dropped from under it. */
  private static final long GRACE_NANOS = Clock.toNanos(0.5);

  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, task -> daemon("deadlines", task));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
    // Always due before any deadline, so that booking one never has to wake the timer's thread.
    var unused = TIMER.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
  }

  private final Device device;
  private final Clock clock;
  private final Driver driver;
  private final long timeoutNanos;
  private final long callNanos;
  private final Backlog backlog = new Backlog();
  private final Thread thread;
  private final Connection connection;
  private volatile boolean readOnly;
  private volatile double compensationC = Double.NaN;

  /** Whether the next poll is the first. A serial instrument's line sees to that itself. */
  private boolean firstPoll;

  public Lane(Device device, Clock clock, Driver driver) {
    this(device, clock, driver, ALLOWANCE_NANOS);
  }

  Lane(Device device, Clock clock, Driver driver, long allowanceNanos) {
    this.device = device;
    this.clock = clock;
    this.driver = driver;
    timeoutNanos = Clock.toNanos(device.number(Setting.TIMEOUT_S));
    callNanos = 2 * timeoutNanos + allowanceNanos;
    firstPoll = device.instrument().transport() != Instrument.Transport.SERIAL;
    connection = new Connection(new Sensor(), device.role() == Role.SENSOR ? null : this::send);
    thread = daemon(device.name(), this::serve);
    thread.start();
  }

  @Override
  public Connection connection() {
    return connection;
  }

  @Override
  public void close() {
    boolean stopping = backlog.stopWaits() || isStop(backlog.running());
    fail(backlog.close());
    try {
      TimeUnit.NANOSECONDS.timedJoin(thread, stopping ? callNanos : GRACE_NANOS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (thread.isAlive()) {
      unblock();
    }
  }

  @Override
  public void leaveAsFound() {
    readOnly = true;
  }

  @Override
  public void describe(Consumer<Map<String, String>> done) {
    long now = clock.nanos();
    submit(new Job.Describe(now, now + callNanos, done));
  }

  @Override
  public void calibrate(CalibrationPoint point, Consumer<Outcome> done) {
    long now = clock.nanos();
    submit(new Job.Calibrate(now, now + callNanos, point, done));
  }

  private static boolean isStop(@Nullable Job job) {
    return job != null && job.isStop();
  }

  private void send(Command command, Consumer<Outcome> done) {
    long now = clock.nanos();
    submit(new Job.Send(now, now + callNanos, command, done));
  }

  private void submit(Job job) {
    List<Backlog.Dropped> dropped = backlog.add(job);
    watch(job); // While the lane's thread wakes.
    fail(dropped);
  }

  private void fail(List<Backlog.Dropped> dropped) {
    dropped.forEach(each -> each.job().fail(DeviceFault.silent(each.reason()), clock.nanos()));
  }

  private void watch(Job job) {
    long left = job.deadlineNanos - clock.nanos();
    job.watchedBy(TIMER.schedule(() -> expire(job), left, TimeUnit.NANOSECONDS));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The last check is never cancelled.
  private void expire(Job job) {
    if (clock.nanos() - job.deadlineNanos < 0) {
      watch(job);
      return;
    }
    job.fail(overdue(), clock.nanos());
    TIMER.schedule(() -> unblockIfStuckOn(job), GRACE_NANOS, TimeUnit.NANOSECONDS);
  }

  private void unblockIfStuckOn(Job job) {
    if (job.equals(backlog.running())) {
      unblock();
    }
  }

  /** A blocked serial read ignores interrupts, and closing can block too. */
  private void unblock() {
    thread.interrupt();
    daemon(device.name() + "-disconnect", driver::disconnect).start();
  }

  private DeviceFault overdue() {
    return DeviceFault.silent(
        String.format(
            Locale.ROOT,
            "no result within %.1f s; check the device and its link",
            Clock.toSeconds(callNanos)));
  }

  private void serve() {
    for (Job job = backlog.take(); job != null; job = backlog.take()) {
      Thread.interrupted(); // One meant for the last call must not end this one.
      run(job);
    }
    driver.close();
  }

  private void run(Job job) {
    try {
      Call call = new Turn(job);
      call.check();
      if (Tap.isOn()) {
        trace(job);
      }
      job.run(driver, call);
      firstPoll = false;
    } catch (DeviceFault fault) {
      if (job instanceof Job.Read
          && (fault.kind() == DeviceFault.Kind.OVERTAKEN || asksAgain(job))) {
        backlog.resume(job);
      } else {
        job.fail(fault, clock.nanos());
      }
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      job.fail(
          DeviceFault.silent("the driver failed: " + DeviceFault.quote(e.toString())),
          clock.nanos());
      try {
        driver.disconnect();
      } catch (RuntimeException | LinkageError again) {
        // Already reported; the thread must live for the next stop.
      }
    }
  }

  /** Shows all that a playback needs to make the same call. */
  private void trace(Job job) {
    if (readOnly) {
      Tap.called(device.name(), false, CallText.READ_ONLY);
    }
    if (job instanceof Job.Read && !Double.isNaN(compensationC)) {
      Tap.called(device.name(), false, CallText.COMPENSATE + compensationC);
    }
    Tap.called(
        device.name(),
        false,
        job instanceof Job.Send send
            ? send.command
            : job instanceof Job.Read
                ? CallText.POLL
                : job instanceof Job.Describe ? CallText.DESCRIBE : "calibrate");
    job.trace = result -> Tap.called(device.name(), true, result);
  }

  /** A link that has just been opened often loses or spoils its first exchange. */
  private boolean asksAgain(Job poll) {
    boolean first = firstPoll;
    firstPoll = false;
    long leftNanos = poll.deadlineNanos - clock.nanos();
    return first && leftNanos > callNanos / 2 + GRACE_NANOS;
  }

  private static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, "labgate-" + name);
    thread.setDaemon(true);
    return thread;
  }

  private final class Sensor implements SensorClient {
    @Override
    public void read(Consumer<Poll> done) {
      long now = clock.nanos();
      submit(new Job.Read(now, now + callNanos, device, done));
    }

    @Override
    public void compensate(double celsius) {
      compensationC = celsius;
      driver.compensate(celsius);
    }

    @Override
    public void onAnnouncement(Consumer<Reading> listener) {
      driver.onAnnouncement(listener);
    }
  }

  private final class Turn implements Call {
    private final Job job;

    Turn(Job job) {
      this.job = job;
    }

    @Override
    public long replyDeadlineNanos() {
      long now = clock.nanos();
      return now + Math.min(timeoutNanos, job.deadlineNanos - now);
    }

    @Override
    public void check() throws DeviceFault {
      if (job.answered() || clock.nanos() - job.deadlineNanos >= 0) {
        throw overdue();
      }
    }

    @Override
    public void giveWay() throws DeviceFault {
      if (job instanceof Job.Read && backlog.commandWaits()) {
        throw new DeviceFault(DeviceFault.Kind.OVERTAKEN, "a command overtook it");
      }
    }

    @Override
    public boolean readOnly() {
      return readOnly;
    }

    @Override
    public void aboutToChange() throws DeviceFault {
      check();
      if (readOnly) {
        throw DeviceFault.refused(
            "its driver would have to change it, and it is only being looked at");
      }
      if (!job.isStop() && backlog.stopWaits()) {
        throw new DeviceFault(DeviceFault.Kind.OVERTAKEN, "a stop overtook it");
      }
      if (job instanceof Job.Send send
          && !send.command.absolute()
          && clock.nanos() - job.submittedNanos > timeoutNanos) {
        throw DeviceFault.silent("the device was not ready in time, so it was not sent");
      }
      if (!job.markChanged()) {
        throw overdue();
      }
    }
  }
}
