package dev.labgate.api;

import java.util.function.Consumer;

/** Reads one device. Actuators have one too, for their own state. No method blocks. */
public interface SensorClient {
  /**
   * Asks for all of the device's readings, connecting first if need be. Changes no output.
   *
   * @param done called once, on any thread, by the device's deadline
   */
  void read(Consumer<Poll> done);

  /** Gives the liquid's temperature to a pH meter that has no thermometer of its own. */
  default void compensate(double celsius) {}

  /**
   * For a device that publishes on its own: gives each reading as it arrives, on any thread, so
   * that a limit need not wait for the next poll. The listener must not block, and replaces any
   * earlier one.
   */
  default void onAnnouncement(Consumer<Reading> listener) {}
}
