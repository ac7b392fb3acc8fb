package dev.labgate.internal.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.OpenDevice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** The relay driver on its lane, with calls that wait for their result. */
@Timeout(120)
abstract class RelayCase {
  static final Command STOP = new Command.Stop();
  static final Command ON = new Command.SwitchOn(1.2);

  final FakeTasmota relay = new FakeTasmota();
  OpenDevice opened;

  static Device device(Link link, Settings settings) {
    return new Device("valve", Instruments.TASMOTA_RELAY, Role.VALVE, link, settings);
  }

  @AfterEach
  void close() {
    if (opened != null) {
      opened.close();
    }
  }

  Poll poll() {
    CompletableFuture<Poll> result = new CompletableFuture<>();
    opened.connection().sensor().read(result::complete);
    return result.join();
  }

  Outcome send(Command command) {
    CompletableFuture<Outcome> result = new CompletableFuture<>();
    opened.connection().actuator().send(command, result::complete);
    return result.join();
  }

  List<Double> values() {
    Poll poll = poll();
    assertThat(poll).isInstanceOf(Poll.Answered.class);
    return ((Poll.Answered) poll).readings().stream().map(Reading::value).toList();
  }
}
