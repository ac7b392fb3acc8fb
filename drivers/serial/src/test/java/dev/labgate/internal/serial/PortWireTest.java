package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.Drivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortWireTest extends WireCase {
  private String refusalFor(Path port) {
    close();
    Link link = new Link.Serial(port.toString(), Instruments.IKA_RCT.line());
    opened = Drivers.open(device(Instruments.IKA_RCT, link, Settings.NONE), () -> 0);
    return refusal();
  }

  @Test
  void aMissingPathDoesNotFallBackToItsNamesakeInDev(@TempDir Path dir) {
    assertThat(refusalFor(dir.resolve("null"))).contains("does not exist");
  }

  @Test
  void anOrdinaryFileIsNotWrittenTo(@TempDir Path dir) throws IOException {
    Path file = Files.writeString(dir.resolve("notes"), "mine");
    assertThat(refusalFor(file)).contains("not a serial port");
    assertThat(file).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "13,false,dialout",
    "16,false,busy",
    "22,false,line settings",
    "5,true,busy",
    "2,true,does not exist",
    "99,false,system error 99"
  })
  void eachErrorSaysWhatToDo(int code, boolean windows, String advice) {
    assertThat(PortWire.explain("port", code, windows).reason()).contains(advice);
  }
}
