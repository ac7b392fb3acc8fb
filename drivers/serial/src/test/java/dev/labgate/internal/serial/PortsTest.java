package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.driver.DeviceFault;
import dev.labgate.api.driver.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
  private static final Port A = new Port("/dev/ttyUSB0", "usb:0403:6001:A5", "");
  private static final Port B = new Port("/dev/ttyUSB1", "usb:0403:6001:A50", "");
  private static final Port NAMELESS = new Port("/dev/ttyUSB2", "usb:1a86:7523", "");
  @TempDir Path sys;

  @Test
  void anAdapterIsFoundWhereverAReplugHasPutIt() throws DeviceFault {
    assertThat(Ports.find("USB:0403:6001:a5", List.of(A, B, NAMELESS))).isEqualTo(A.path());
    assertThat(
            Ports.find(
                A.usb(), List.of(new Port(A.path(), B.usb(), ""), new Port(B.path(), A.usb(), ""))))
        .isEqualTo(B.path());
    assertThat(Ports.find("usb:0403:6001", List.of(B, NAMELESS))).isEqualTo(B.path());
    assertThat(Ports.find("usb:1a86:7523", List.of(B, NAMELESS))).isEqualTo(NAMELESS.path());
  }

  @Test
  void anAbsentOrAmbiguousAdapterIsRefusedWithWhatIsThere() {
    assertThatThrownBy(() -> Ports.find(A.usb(), List.of(B)))
        .hasMessage(
            "no adapter usb:0403:6001:A5 is plugged in; there are usb:0403:6001:A50 (/dev/ttyUSB1)");
    assertThatThrownBy(() -> Ports.find("usb:0403:6001", List.of(A, B)))
        .hasMessageContainingAll(A.path(), B.path(), "add the serial number");
    assertThatThrownBy(
            () ->
                Ports.find(
                    NAMELESS.usb(),
                    List.of(NAMELESS, new Port("/dev/ttyUSB3", NAMELESS.usb(), ""))))
        .hasMessageContaining("give a path");
  }

  @Test
  void portsAreListedFromTheSystemsOwnFiles() throws IOException {
    Path adapter = Files.createDirectories(sys.resolve("devices/1-2"));
    for (Map.Entry<String, String> file :
        Map.of(
                "idVendor",
                "0403",
                "idProduct",
                "6001",
                "serial",
                "A5",
                "manufacturer",
                "FTDI",
                "product",
                "FT232R")
            .entrySet()) {
      Files.writeString(adapter.resolve(file.getKey()), file.getValue() + "\n");
    }
    Files.createSymbolicLink(
        Files.createDirectories(sys.resolve("tty/ttyUSB0")).resolve("device"),
        Files.createDirectories(adapter.resolve("1-2:1.0/ttyUSB0")));
    Files.createDirectories(sys.resolve("tty/console"));
    for (String type : List.of("0", "4")) {
      Files.writeString(
          Files.createDirectories(sys.resolve("tty/ttyS" + type + "/device"))
              .resolveSibling("type"),
          type + "\n");
    }
    assertThat(Ports.fromSysfs(sys.resolve("tty")))
        .containsExactly(
            new Port("/dev/ttyS4", "", ""), new Port("/dev/ttyUSB0", A.usb(), "FTDI FT232R"));
  }
}
