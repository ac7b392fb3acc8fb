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
}
