package dev.labgate.interlock.internal;

import dev.labgate.api.bench.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** One alarm for each device that is silent, gives bad readings, is distrusted or warns. */
final class DeviceTrouble implements Watch {
  static final String WARNING = "device-warning";
  private static final String NO_ANSWER = "no-answer";

  private final BenchState bench;
  private final Map<String, List<Channel>> byBroker = new HashMap<>();

  DeviceTrouble(BenchState bench) {
    this.bench = bench;
  }

  @Override
  public void check(double seconds, Findings findings) {
    for (int c = 0; bench.ready && c < bench.channels.size(); c++) {
      Channel channel = bench.channels.get(c);
      if (channel.output != null && channel.output.unpowered()) {
        continue;
      }
      if (channel.breaker.open()) {
        silent(channel, findings);
        continue;
      }
      if (channel.warningLasts) {
        findings.alarm(WARNING, channel.name, () -> channel.name + ": " + channel.warning);
      }
      for (int i = 0; i < channel.signals.size(); i++) {
        Signal signal = channel.signals.get(i);
        if (!signal.counts(bench.now)
            && (signal.distrustedBy != null
                || !signal.problem.isEmpty()
                || channel.trouble.isEmpty())
            && bench.now - bench.watchedSince > channel.pollSeconds + 1) {
          findings.alarm(
              Objects.requireNonNullElse(signal.distrustedBy, "bad-reading"),
              channel.name,
              () -> channel.name + " (" + signal.quantity + "): " + signal.excuse());
        }
      }
    }
  }

  private List<Channel> onBroker(String broker) {
    return bench.channels.stream()
        .filter(
            other -> other.device.link() instanceof Link.Mqtt mqtt && mqtt.broker().equals(broker))
        .toList();
  }

  // When every device on a broker falls silent, the one cause is the broker.
  private void silent(Channel channel, Findings findings) {
    if (channel.device.link() instanceof Link.Mqtt link) {
      List<Channel> sharing = byBroker.computeIfAbsent(link.broker(), this::onBroker);
      if (sharing.size() > 1 && sharing.stream().noneMatch(other -> other.trouble.isEmpty())) {
        findings.alarm(
            NO_ANSWER,
            "broker",
            () ->
                "no device on the broker answers: "
                    + sharing.stream().map(other -> other.name).collect(Collectors.joining(", ")));
        return;
      }
    }
    findings.alarm(
        NO_ANSWER,
        channel.name,
        () ->
            channel.name
                + ": "
                + (channel.trouble.isEmpty() ? "commands time out" : channel.trouble));
  }
}
