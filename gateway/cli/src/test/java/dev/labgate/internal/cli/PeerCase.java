package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Device;
import dev.labgate.api.driver.Drivers;
import dev.labgate.api.driver.OpenDevice;
import dev.labgate.internal.files.BenchFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real drivers, opened from a line of a bench file, and the outside programs that they talk to. */
@Timeout(300)
abstract class PeerCase {
  /** Unit 1 is the shipped PLC example, 2 a Supmea sensor and 3 a Waveshare board. */
  private static final String PYMODBUS =
      """
      import asyncio, sys
      from pymodbus.datastore import ModbusServerContext, ModbusSlaveContext
      from pymodbus.datastore import ModbusSparseDataBlock as Block
      from pymodbus.server.async_io import ModbusSerialServer, ModbusTcpServer
      from pymodbus.transaction import ModbusRtuFramer

      async def serve(where: str) -> None:
          running = Block({0: [0]})
          units = {
              1: dict(hr=Block({0: [4711, 0], 10: [0x41A0, 0]}), ir=Block({0: [8000, 0]}), co=running, di=running),
              2: dict(hr=Block({0: [0x00FA, 0x02BC]})),
              3: dict(hr=Block({0x8000: [300]}), co=Block({0: [0] * 8})),
          }
          context = ModbusServerContext(
              {unit: ModbusSlaveContext(zero_mode=True, **blocks) for unit, blocks in units.items()}, single=False)
          if where.isdigit():
              server = ModbusTcpServer(context, address=("127.0.0.1", int(where)), backlog=200)
          else:
              server = ModbusSerialServer(context, ModbusRtuFramer, port=where, baudrate=9600, ignore_missing_slaves=True)
              await server.start()
          open(sys.argv[2], "w").close()
          await server.serve_forever()

      asyncio.run(serve(sys.argv[1]))
      """;

  @TempDir Path dir;
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  <T extends AutoCloseable> T keep(T thing) {
    started.push(thing);
    return thing;
  }

  @AfterEach
  void stopAll() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  Process start(BooleanSupplier ready, String... command) throws Exception {
    Path log = Files.createTempFile(dir, "peer", ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    keep((AutoCloseable) () -> process.destroyForcibly().waitFor());
    for (int waits = 0; !ready.getAsBoolean(); waits++) {
      assertThat(waits).as(Files.readString(log)).isLessThan(1200);
      assertThat(process.waitFor(50, TimeUnit.MILLISECONDS)).as(Files.readString(log)).isFalse();
    }
    return process;
  }

  static BooleanSupplier listening(int port) {
    return () -> {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return true;
      } catch (IOException e) {
        return false;
      }
    };
  }

  static String daemon(String name) {
    return Files.exists(Path.of("/usr/sbin", name)) ? "/usr/sbin/" + name : name;
  }

  int pymodbusOnTcp() throws Exception {
    int port = LoopbackServer.freePort();
    start(listening(port), "/usr/bin/python3", "-c", PYMODBUS, "" + port, "ready");
    return port;
  }

  Path pymodbusOnRtu() throws Exception {
    Path near = dir.resolve("near");
    Path far = dir.resolve("far");
    start(
        () -> Files.exists(near) && Files.exists(far),
        "socat",
        "PTY,raw,echo=0,link=" + near,
        "PTY,raw,echo=0,link=" + far);
    start(
        () -> Files.exists(dir.resolve("ready")),
        "/usr/bin/python3",
        "-c",
        PYMODBUS,
        far.toString(),
        "ready");
    return near;
  }

  /** With an ESPHome switch that is online and off. */
  int mosquitto() throws Exception {
    int port = LoopbackServer.freePort();
    Files.writeString(
        dir.resolve("mosquitto.conf"),
        "listener " + port + " 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n");
    start(listening(port), daemon("mosquitto"), "-c", "mosquitto.conf");
    publish(port, "-r", "-t", "esp/status", "-m", "online");
    publish(port, "-r", "-t", "esp/switch/relay/state", "-m", "OFF");
    return port;
  }

  static void publish(int port, String... options) throws Exception {
    List<String> command =
        Stream.concat(
                Stream.of("mosquitto_pub", "-h", "127.0.0.1", "-p", "" + port, "-q", "1"),
                Stream.of(options))
            .toList();
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }

  static Device device(String entry) {
    return BenchFile.parse(
            "bench.yaml", "format: 1\nname: peers\ndevices:\n  device: {" + entry + "}")
        .bench()
        .devices()
        .get(0);
  }

  /** Patient, since the machine may be loaded. */
  OpenDevice open(String entry) {
    return keep(
        Drivers.open(
            device(entry + (entry.contains("timeout_s") ? "" : ", timeout_s: 15")),
            System::nanoTime));
  }

  static Poll poll(OpenDevice device) {
    CompletableFuture<Poll> done = new CompletableFuture<>();
    device.connection().sensor().read(done::complete);
    return done.join();
  }

  static List<Double> values(OpenDevice device) {
    Poll poll = poll(device);
    assertThat(poll).isInstanceOf(Poll.Answered.class);
    return ((Poll.Answered) poll).readings().stream().map(Reading::value).toList();
  }

  static Outcome send(OpenDevice device, Command command) {
    CompletableFuture<Outcome> done = new CompletableFuture<>();
    device.connection().actuator().send(command, done::complete);
    return done.join();
  }

  static void confirm(OpenDevice device, Command command) {
    assertThat(send(device, command)).isEqualTo(new Outcome.Confirmed());
  }
}
