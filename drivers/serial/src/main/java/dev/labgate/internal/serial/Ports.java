package dev.labgate.internal.serial;

import dev.labgate.api.driver.DeviceFault;
import dev.labgate.api.driver.Port;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This machine's serial ports, and the one that a USB name stands for. Opens none. */
final class Ports {
  private static final String USB = "usb:";
  private static final Path SYSFS = Path.of("/sys/class/tty");

  private Ports() {}

  static List<Port> list() {
    // On Linux the serial library opens each built-in port to see whether it is real.
    return Files.isDirectory(SYSFS) ? fromSysfs(SYSFS) : PortWire.listed();
  }

  static boolean isUsbName(String name) {
    return name.regionMatches(true, 0, USB, 0, USB.length());
  }

  static String usbName(String vendor, String product, String serial) {
    return USB + vendor + ":" + product + (serial.isEmpty() ? "" : ":" + serial);
  }

  /** Empty if it has none. */
  static String serialNumber(Port port) {
    String[] parts = port.usb().split(":", 4);
    return parts.length == 4 ? parts[3] : "";
  }

  /** The path of the one port that is {@code usb:VENDOR:PRODUCT} or {@code ...:SERIAL}. */
  static String find(String name, List<Port> ports) throws DeviceFault {
    String wanted = name.toLowerCase(Locale.ROOT);
    boolean anySerial = wanted.split(":", 4).length < 4;
    List<Port> onUsb = ports.stream().filter(port -> !port.usb().isEmpty()).toList();
    List<Port> found = new ArrayList<>();
    for (Port port : onUsb) {
      String own = port.usb().toLowerCase(Locale.ROOT);
      if (own.equals(wanted) || (anySerial && own.startsWith(wanted + ":"))) {
        found.add(port);
      }
    }
    if (found.isEmpty()) {
      throw DeviceFault.refused(
          "no adapter "
              + name
              + " is plugged in; "
              + (onUsb.isEmpty()
                  ? "there is no USB serial port at all"
                  : "there are " + named(onUsb)));
    }
    if (found.size() > 1) {
      boolean distinct = found.stream().map(Port::usb).distinct().count() == found.size();
      throw DeviceFault.refused(
          name
              + " could be any of "
              + named(found)
              + (distinct
                  ? "; add the serial number"
                  : "; they have no serial numbers of their own, so give a path (see /dev/serial/by-path)"));
    }
    return found.get(0).path();
  }

  private static String named(List<Port> ports) {
    return ports.stream()
        .map(port -> port.usb() + " (" + port.path() + ")")
        .collect(Collectors.joining(", "));
  }

  static List<Port> fromSysfs(Path root) {
    try (Stream<Path> entries = Files.list(root)) {
      // A console has no device behind it, and type 0 is a built-in port with no chip fitted.
      return entries
          .filter(tty -> Files.exists(tty.resolve("device")) && !attribute(tty, "type").equals("0"))
          .sorted()
          .map(Ports::port)
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static Port port(Path tty) {
    String path = "/dev/" + tty.getFileName();
    try {
      for (Path at = tty.resolve("device").toRealPath(); at != null; at = at.getParent()) {
        if (Files.exists(at.resolve("idVendor"))) {
          return new Port(
              path,
              usbName(
                  attribute(at, "idVendor"), attribute(at, "idProduct"), attribute(at, "serial")),
              (attribute(at, "manufacturer") + " " + attribute(at, "product")).strip());
        }
      }
    } catch (IOException e) {
      // Unplugged just now, which opening it will say.
    }
    return new Port(path, "", "");
  }

  private static String attribute(Path dir, String name) {
    try {
      return new String(Files.readAllBytes(dir.resolve(name)), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
