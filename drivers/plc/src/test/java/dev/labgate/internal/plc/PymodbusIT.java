package dev.labgate.internal.plc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Poll;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.Drivers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PymodbusIT extends ArcCase {
  private static final int UNIT = 7;
  private static final String SERVER =
      """
      import ast, os, sys, time
      from pymodbus.datastore import ModbusServerContext, ModbusSlaveContext, ModbusSparseDataBlock
      from pymodbus.server import StartTcpServer

      class Sensor(ModbusSparseDataBlock):
          def getValues(self, address: int, count: int = 1) -> list[int]:
              if os.path.exists("stall"):
                  os.remove("stall")
                  time.sleep(3)
                  return [0] * count
              return super().getValues(address, count)

      # Unless told otherwise, pymodbus counts registers from 1, as the sensor's manual does.
      unit = ModbusSlaveContext(hr=Sensor(ast.literal_eval(sys.argv[3])))
      StartTcpServer(
          context=ModbusServerContext({int(sys.argv[2]): unit}, single=False),
          address=("127.0.0.1", int(sys.argv[1])),
          allow_reuse_address=True,
      )
      """;

  @TempDir Path dir;
  private int port;
  private Process server;

  @BeforeEach
  void choosePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  private void start() throws Exception {
    String table =
        blocks.entrySet().stream()
            .map(block -> block.getKey() + ":" + Arrays.toString(block.getValue()))
            .collect(Collectors.joining(",", "{", "}"));
    server =
        new ProcessBuilder("/usr/bin/python3", "-c", SERVER, "" + port, "" + UNIT, table)
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile())
            .start();
    while (!server.waitFor(100, TimeUnit.MILLISECONDS)) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException e) {
        // Not listening yet.
      }
    }
    throw new AssertionError(Files.readString(dir.resolve("log")));
  }

  @AfterEach
  void stop() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  private void open(int unit, double timeoutS) {
    close();
    Link link = new Link.Plc("modbus-tcp://127.0.0.1:" + port, unit);
    opened =
        Drivers.open(
            device(link, Settings.NONE.with(Setting.TIMEOUT_S, timeoutS)), System::nanoTime);
  }

  @Test
  void itReadsTheRightUnitAndOutlivesARestartOfTheServer() throws Exception {
    open(UNIT, 10);
    assertThat(poll()).asString().contains("Silent", "cannot reach");
    for (int i = 0; i < 2; i++) {
      start();
      assertExampleValues();
      stop();
      assertThat(poll()).isInstanceOf(Poll.Silent.class);
    }
  }

  @Test
  void anotherKindOfDeviceIsRefused() throws Exception {
    blocks.remove(1032);
    start();
    open(UNIT, 10);
    assertThat(poll()).asString().contains("Refused", "expected a Hamilton Arc");
  }

  @Test
  void aTimeOutNeitherWedgesTheLinkNorLeavesItsAnswerOrThreadsBehind() throws Exception {
    start();
    open(UNIT, 2);
    awaitAnswer();
    Files.createFile(dir.resolve("stall"));
    assertThat(poll()).isInstanceOf(Poll.Silent.class);
    awaitAnswer();
    close();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("(?i).*(labgate-(probe|plc)|EventLoop|plc4x|pool-).*")) {
        thread.join(20_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  /** A loaded machine may miss a short time-out, but the first answer must be right. */
  private void awaitAnswer() {
    Poll poll =
        Stream.generate(this::poll)
            .limit(10)
            .filter(Poll.Answered.class::isInstance)
            .findFirst()
            .orElseThrow();
    assertThat(((Poll.Answered) poll).readings().get(0).value()).isCloseTo(4.02503, within(1e-5));
  }
}
