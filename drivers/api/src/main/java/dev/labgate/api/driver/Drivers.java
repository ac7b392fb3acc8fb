package dev.labgate.api.driver;

import dev.labgate.api.Clock;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Opens real devices with the drivers on the class path. */
public final class Drivers {
  private Drivers() {}

  /** The built-in instruments, then those that providers on the class path bring. */
  public static List<Instrument> instruments() {
    List<Instrument> all = new ArrayList<>(Instruments.all());
    ServiceLoader.load(DriverProvider.class)
        .forEach(provider -> all.addAll(provider.instruments()));
    return all;
  }

  /**
   * Opens a device without any I/O; it connects on first use, on its own thread.
   *
   * @throws IllegalArgumentException if no driver takes this instrument over this link
   */
  public static OpenDevice open(Device device, Clock clock) {
    for (DriverProvider provider : ServiceLoader.load(DriverProvider.class)) {
      Optional<OpenDevice> opened = provider.open(device, clock);
      if (opened.isPresent()) {
        return opened.get();
      }
    }
    throw new IllegalArgumentException(
        device.name()
            + (device.link() instanceof Link.None
                ? " has no link, so it can only be simulated"
                : ": no driver reaches " + device.instrument().name() + " over this kind of link"));
  }

  /**
   * Runs {@code work} as the JVM exits, while these devices can still be commanded. The work must
   * wait for its own outcomes, and have a deadline. In an ordinary shutdown hook it would race the
   * serial library's, which closes the ports.
   */
  public static void onShutdown(List<Device> devices, Runnable work) {
    Thread hook = new Thread(work, "labgate-shutdown");
    for (DriverProvider provider : ServiceLoader.load(DriverProvider.class)) {
      if (provider.runBeforeLinksClose(devices, hook)) {
        return;
      }
    }
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** This machine's serial ports. Opens none. */
  public static List<Port> ports() {
    return ServiceLoader.load(DriverProvider.class).stream()
        .flatMap(provider -> provider.get().ports().stream())
        .toList();
  }
}
