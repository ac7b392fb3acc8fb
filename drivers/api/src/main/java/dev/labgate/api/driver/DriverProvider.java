package dev.labgate.api.driver;

import dev.labgate.api.Clock;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import java.util.List;
import java.util.Optional;

/**
 * A family of drivers, found by {@link java.util.ServiceLoader}. Every provider is loaded for every
 * bench, so it must leave its libraries alone until one of its devices is used.
 */
public interface DriverProvider {
  /** The device, if this provider drives it. Does no I/O: a device connects on first use. */
  Optional<OpenDevice> open(Device device, Clock clock);

  /** The models that it adds to the built-in ones, for bench files to name. */
  default List<Instrument> instruments() {
    return List.of();
  }

  /**
   * For a library that closes its links as the JVM exits: has it run {@code hook} first.
   *
   * @return whether it took the hook, which it does only if these devices need the library
   */
  default boolean runBeforeLinksClose(List<Device> devices, Thread hook) {
    return false;
  }

  /** The ports of this machine that it could use. Opens none. */
  default List<Port> ports() {
    return List.of();
  }
}
