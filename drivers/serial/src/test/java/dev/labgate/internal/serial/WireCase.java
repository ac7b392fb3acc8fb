package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.OpenDevice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** One real driver on its lane, with calls that wait for their result. */
@Timeout(120)
abstract class WireCase {
  static final Command STOP = new Command.Stop();
  static final Settings ACID = Settings.NONE.with(Setting.STORED_NAME, "acid");

  Script script;
  OpenDevice opened;

  static Device device(Instrument instrument, Link link, Settings settings) {
    return new Device("device", instrument, instrument.roles().get(0), link, settings);
  }

  void open(Instrument instrument, Script answering) {
    open(instrument, answering, Settings.NONE);
  }

  void open(Instrument instrument, Script answering, Settings settings) {
    close();
    script = answering;
    Device device = device(instrument, new Link.Serial("scripted", instrument.line()), settings);
    opened = SerialProvider.open(device, answering, call -> script).orElseThrow();
  }

  /** Connects, and forgets what that took. */
  void connect(Instrument instrument, Script answering, Settings settings) {
    open(instrument, answering, settings);
    assertThat(readings()).extracting(Reading::quality).containsOnly(Quality.GOOD);
    script.heard.clear();
    script.heardAtNanos.clear();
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

  List<Reading> readings() {
    Poll poll = poll();
    assertThat(poll).isInstanceOf(Poll.Answered.class);
    return ((Poll.Answered) poll).readings();
  }

  List<Double> values() {
    return readings().stream().map(Reading::value).toList();
  }

  List<String> warnings() {
    return readings().stream()
        .filter(each -> each.quantity().equals(Quantity.WARNING))
        .map(Reading::reason)
        .toList();
  }

  String refusal() {
    Poll poll = poll();
    assertThat(poll).isInstanceOf(Poll.Refused.class);
    return ((Poll.Refused) poll).reason();
  }
}
