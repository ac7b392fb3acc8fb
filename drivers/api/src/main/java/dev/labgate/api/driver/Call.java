package dev.labgate.api.driver;

/** One poll or command under way. A driver consults it before whatever it sends. */
public interface Call {
  /** When to give up on a reply asked for now: after the device's time-out, or with the call. */
  long replyDeadlineNanos();

  /** Throws if the call is over. Comes before each query, and during long waits. */
  void check() throws DeviceFault;

  /** Between the exchanges of a poll: throws if a command waits. The poll then starts afresh. */
  void giveWay() throws DeviceFault;

  /**
   * Comes right before sending what changes the device. Throws if the call is over or a stop has
   * overtaken it. From here on, silence makes the outcome unknown.
   */
  void aboutToChange() throws DeviceFault;

  /** Whether the device must be left as it is found: a poll then skips whatever would set it up. */
  default boolean readOnly() {
    return false;
  }
}
