package dev.labgate.internal.serial;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import dev.labgate.api.bench.LineSettings;
import dev.labgate.api.bench.Link;
import dev.labgate.api.driver.DeviceFault;
import dev.labgate.api.driver.Port;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A serial port, locked against other programs. The only class that touches jSerialComm. */
final class PortWire implements Wire {
  /** The library rounds time-outs to this and wraps long ones, so it never gets another. */
  private static final int SLICE_MS = 100;

  private static final long SHORT_WAIT_NANOS = 5_000_000;
  private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  private final SerialPort port;

  private PortWire(SerialPort port) {
    this.port = port;
  }

  static void runBeforePortsClose(Thread hook) {
    SerialPort.addShutdownHook(hook);
  }

  static Wire open(Link.Serial link, String usbSerial) throws DeviceFault {
    // Looked up at each opening: an adapter that is plugged in again may get another path.
    String name =
        Ports.isUsbName(link.port()) ? Ports.find(link.port(), Ports.list()) : link.port();
    if (!WINDOWS && name.matches("(?i)COM[0-9]+")) {
      throw DeviceFault.refused(
          name + " is a name on Windows; 'labgate doctor' lists this machine's ports");
    }
    String path = WINDOWS ? name : resolve(name);
    SerialPort port;
    try {
      port = SerialPort.getCommPort(path);
    } catch (SerialPortInvalidPortException e) {
      throw missing(name);
    } catch (LinkageError e) {
      throw DeviceFault.refused(
          "the serial library cannot load its native code; let programs run from the temporary"
              + " directory, or name another with -DjSerialComm.tmpdir");
    }
    if (!usbSerial.isEmpty()) {
      checkAdapter(name, port, usbSerial);
    }
    configure(port, link.line(), path.startsWith("/dev/pts/"));
    if (!port.openPort(0)) {
      throw explain(name, port.getLastErrorCode(), WINDOWS);
    }
    return new PortWire(port);
  }

  /** The library follows a link only once, and tries /dev/NAME for a path that is missing. */
  private static String resolve(String name) throws DeviceFault {
    try {
      Path path = Path.of(name).toRealPath();
      if (Files.isRegularFile(path) || Files.isDirectory(path)) {
        throw notAPort(name);
      }
      return path.toString();
    } catch (AccessDeniedException e) {
      throw forbidden(name);
    } catch (IOException | InvalidPathException e) {
      throw missing(name);
    }
  }

  private static void checkAdapter(String name, SerialPort port, String expected)
      throws DeviceFault {
    String found = "no USB serial number";
    String hint = "plug that adapter in, or correct usb_serial";
    for (Port listed : Ports.list()) {
      String serial = Ports.serialNumber(listed);
      if (listed.path().equals(pathOf(port))) {
        if (serial.equalsIgnoreCase(expected)) {
          return;
        }
        found = "USB serial number " + DeviceFault.quote(serial);
      } else if (serial.equalsIgnoreCase(expected)) {
        hint = "that adapter is at " + listed.path();
      }
    }
    throw DeviceFault.refused(
        name + " has " + found + ", expected " + DeviceFault.quote(expected) + "; " + hint);
  }

  /** The ports as the library finds them, where the system has no list to read. */
  static List<Port> listed() {
    try {
      return Stream.of(SerialPort.getCommPorts())
          .map(port -> new Port(pathOf(port), usbName(port), port.getDescriptivePortName()))
          .toList();
    } catch (LinkageError e) {
      return List.of(); // Opening a port says why.
    }
  }

  private static String pathOf(SerialPort port) {
    return WINDOWS ? port.getSystemPortName() : port.getSystemPortPath();
  }

  private static String usbName(SerialPort port) {
    String serial = Objects.requireNonNullElse(port.getSerialNumber(), "");
    return port.getVendorID() <= 0
        ? ""
        : Ports.usbName(
            String.format(Locale.ROOT, "%04x", port.getVendorID()),
            String.format(Locale.ROOT, "%04x", port.getProductID()),
            serial.equals("Unknown") ? "" : serial);
  }

  private static void configure(SerialPort port, LineSettings line, boolean pseudoTerminal) {
    int parity =
        switch (line.parity()) {
          case NONE -> SerialPort.NO_PARITY;
          case EVEN -> SerialPort.EVEN_PARITY;
          case ODD -> SerialPort.ODD_PARITY;
        };
    // A pseudo-terminal is always 8N1: asked twice for anything else, it fails with EINVAL.
    port.setComPortParameters(
        line.baud(),
        pseudoTerminal ? 8 : line.dataBits(),
        line.stopBits() == 2 ? SerialPort.TWO_STOP_BITS : SerialPort.ONE_STOP_BIT,
        pseudoTerminal ? SerialPort.NO_PARITY : parity);
    port.setFlowControl(
        line.rtsCts()
            ? SerialPort.FLOW_CONTROL_RTS_ENABLED | SerialPort.FLOW_CONTROL_CTS_ENABLED
            : SerialPort.FLOW_CONTROL_DISABLED);
    port.setComPortTimeouts(SerialPort.TIMEOUT_READ_SEMI_BLOCKING, SLICE_MS, 0);
  }

  /** What to do about an errno, or a Windows error code. */
  static DeviceFault explain(String name, int code, boolean windows) {
    if (windows) {
      return switch (code) {
        case 2, 3 -> missing(name);
        case 5, 32 -> busy(name);
        default -> unexplained(name, code);
      };
    }
    return switch (code) {
      case 2, 6, 19 -> missing(name);
      case 1, 13 -> forbidden(name);
      case 11, 16, 35 -> busy(name);
      case 25 -> notAPort(name);
      case 22 ->
          DeviceFault.refused(
              name + " does not take these line settings; check them, or use another adapter");
      default -> unexplained(name, code);
    };
  }

  private static DeviceFault missing(String name) {
    return DeviceFault.refused(
        name
            + " does not exist; plug the adapter in, or correct the port in the bench file"
            + (WINDOWS ? "" : " (see /dev/serial/by-id)"));
  }

  private static DeviceFault forbidden(String name) {
    return DeviceFault.refused(
        "no permission to open "
            + name
            + "; join the group that owns it (usually dialout) and log in again");
  }

  private static DeviceFault busy(String name) {
    return DeviceFault.refused(
        name
            + " is busy; close the program that holds it (another labgate, a terminal, ModemManager)");
  }

  private static DeviceFault notAPort(String name) {
    return DeviceFault.refused(name + " is not a serial port; correct the port in the bench file");
  }

  private static DeviceFault unexplained(String name, int code) {
    return DeviceFault.refused(
        "cannot open "
            + name
            + " (system error "
            + code
            + "); unplug the adapter and plug it in again");
  }

  @Override
  public int read(byte[] into, long waitNanos) throws IOException {
    if (waitNanos < TimeUnit.MILLISECONDS.toNanos(SLICE_MS) && port.bytesAvailable() == 0) {
      LockSupport.parkNanos(Math.min(waitNanos, SHORT_WAIT_NANOS));
      return 0;
    }
    int count = port.readBytes(into, into.length);
    if (count < 0) {
      throw vanished();
    }
    return count;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    if (port.writeBytes(bytes, bytes.length) != bytes.length) {
      throw vanished();
    }
  }

  /** The port still claims to be open when its other end has gone. */
  private static IOException vanished() {
    return new IOException("the port vanished");
  }

  @Override
  public boolean discardUnsent() {
    // With RTS/CTS, bytes for an unpowered instrument wait in the adapter until it wakes.
    return port.flushIOBuffers();
  }

  @Override
  public void close() {
    port.flushIOBuffers(); // Or closing waits for bytes that flow control holds back.
    port.closePort();
  }
}
