package dev.labgate.internal.emulate.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A pseudo-terminal that echoes in upper case, against pyserial. */
@Timeout(60)
class PseudoTerminalIT {
  private static final String EXCHANGE =
      "p.write(b'a\\r\\x03\\x11\\n'); print(p.read(5), flush=True)";
  private static final String ANSWER = "b'A\\r\\x03\\x11\\n'";

  @TempDir Path dir;
  private Path port;
  private PseudoTerminal terminal;

  @BeforeEach
  void plugIn() throws IOException {
    port = dir.resolve("port");
    terminal = new PseudoTerminal(port);
    terminal.listen(
        bytes ->
            terminal.send(new String(bytes, US_ASCII).toUpperCase(Locale.ROOT).getBytes(US_ASCII)));
  }

  @AfterEach
  void unplug() throws IOException {
    terminal.close();
    assertThat(Files.exists(port, LinkOption.NOFOLLOW_LINKS)).isFalse();
  }

  @Test
  void controlCharactersPassUntouchedEachTimeThePortIsReopened() throws Exception {
    Process client =
        python(
            "for i in range(20):\n p = serial.Serial(port, timeout=20); "
                + EXCHANGE
                + "; p.close()");
    assertThat(client.inputReader().lines()).hasSize(20).containsOnly(ANSWER);
  }

  @Test
  void aClientThatStopsReadingBlocksNothingAndAfterItsDeathAnotherIsServed() throws Exception {
    Process first =
        python("p = serial.Serial(port, timeout=20, exclusive=True); " + EXCHANGE + "; input()");
    try (BufferedReader said = first.inputReader()) {
      assertThat(said.readLine()).isEqualTo(ANSWER);
      for (int i = 0; i < 2000; i++) {
        terminal.send(new byte[1000]);
      }
    } finally {
      first.destroyForcibly().waitFor();
    }
    assertThat(python("p = serial.Serial(port, timeout=20); " + EXCHANGE).inputReader().readLine())
        .isEqualTo(ANSWER);
  }

  @Test
  void whatIsSentWhileNobodyHasThePortIsLost() throws Exception {
    terminal.send("stale".getBytes(US_ASCII));
    // Not through pyserial, which would flush the port itself.
    Process client =
        python("fd = os.open(port, os.O_RDWR); os.write(fd, b'x'); print(os.read(fd, 99))");
    assertThat(client.inputReader().readLine()).isEqualTo("b'X'");
  }

  /** Root is let in regardless, so this tells only for other users. */
  @Test
  void anExclusiveClaimEndsWithItsClient() throws Exception {
    assertThat(
            python("import fcntl, termios; fcntl.ioctl(os.open(port, os.O_RDWR), termios.TIOCEXCL)")
                .waitFor())
        .isZero();
    String patiently =
        """
        import time
        for i in range(300):
          try: p = serial.Serial(port, timeout=20); break
          except serial.SerialException: time.sleep(0.1)
        """;
    assertThat(python(patiently + EXCHANGE).inputReader().readLine()).isEqualTo(ANSWER);
  }

  private Process python(String script) throws IOException {
    return new ProcessBuilder(
            "/usr/bin/python3",
            "-c",
            "import os, serial, sys\nport = sys.argv[1]\n" + script,
            port.toString())
        .redirectErrorStream(true)
        .start();
  }
}
