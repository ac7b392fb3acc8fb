package dev.labgate.internal.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * From publishing a reading over the limit until the broker hands the relay its OFF. Each
 * contestant is a process of its own, and they take turns on one broker.
 */
final class ReactionBenchmark {
  private static final int TRIALS = Integer.getInteger("trials", 100);
  private static final int CONSOLES = 50;
  private static final String BENCH =
      """
      format: 1
      name: TOPIC
      vessel: {volume_ml: 500}
      envelope: {temperature_c: {min: 10, max: 60}}
      devices:
        thermometer: {instrument: esphome-temperature, mqtt: {broker: "BROKER", topic: TOPIC}}
        spare: {instrument: tasmota-ds18b20, poll_s: 0.5, timeout_s: 0.5, frozen_s: 1e9, mqtt: {broker: "BROKER", topic: TOPIC-spare}}
        valve: {instrument: tasmota-relay, role: valve, mqtt: {broker: "BROKER", topic: TOPIC}}
      """;

  private static final String SPARE_STATUS =
      """
      {"StatusFWR": {}, "StatusSNS": {"DS18B20": {"Id": "01", "Temperature": 59.9}, "TempUnit": "C"}}""";

  /** Opens the valve, and then answers no more. */
  private static final String HANGING_AGENT =
      "read -r seen; echo '{\"actions\": [{\"do\": \"set_valve\", \"open\": true}]}'\nexec sleep 600\n";

  private static final String WAITING_AGENT =
      "read -r seen; echo '{\"actions\": [{\"do\": \"set_valve\", \"open\": true}]}'\nwhile read -r seen; do echo '{\"actions\": []}'; done\n";

  private static final class Contestant {
    final String topic;
    final InstantRelay relay;
    final Times times = new Times();
    volatile boolean spareLives = true;
    boolean troubled;
    Callable<Boolean> arm = () -> true;
    long firstNanos;

    Contestant(Broker broker, String topic) throws Exception {
      this.topic = topic;
      relay = InstantRelay.on(broker, topic);
      Broker.Client spare = broker.connect();
      spare.on(
          "cmnd/" + topic + "-spare/Status",
          (name, number) -> {
            if (spareLives) {
              spare.publish("stat/" + topic + "-spare/STATUS" + number, SPARE_STATUS);
            }
          });
    }
  }

  private ReactionBenchmark() {}

  public static void main(String[] args) throws Exception {
    ScheduledExecutorService probes = Executors.newSingleThreadScheduledExecutor();
    try (ScratchDirectory scratch = new ScratchDirectory();
        Broker broker = new Broker(scratch)) {
      Broker.Client client = broker.connect();
      Contestant flow = new Contestant(broker, "flow");
      Contestant calm = new Contestant(broker, "calm");
      Contestant troubled = new Contestant(broker, "troubled");
      troubled.troubled = true;
      List<Contestant> all = List.of(flow, calm, troubled);
      for (Contestant each : all) {
        client.publish(each.topic + "/status", "online", true);
      }
      var unused =
          probes.scheduleAtFixedRate(
              () -> all.forEach(each -> report(client, each)), 0, 250, TimeUnit.MILLISECONDS);
      startNodeRed(scratch, broker, client, flow);
      serve(scratch, broker, calm, WAITING_AGENT);
      ServeUnderTest busy = serve(scratch, broker, troubled, HANGING_AGENT);
      for (int i = 0; i < CONSOLES; i++) {
        busy.openConsole("");
      }
      for (int trial = 0; trial < TRIALS; trial++) {
        for (Contestant each : all) {
          trial(client, each);
        }
      }
      if (busy.consolesOpen() != CONSOLES) {
        throw new IllegalStateException("only " + busy.consolesOpen() + " consoles stayed open");
      }
      print("Node-RED", flow, flow);
      print("labgate", calm, flow);
      print(
          "labgate with a device dead, the agent hung and " + CONSOLES + " consoles",
          troubled,
          flow);
    } finally {
      probes.shutdownNow();
    }
  }

  private static void report(Broker.Client client, Contestant each) {
    synchronized (each) {
      client.publish(each.topic + "/sensor/temperature/state", "59.9");
    }
  }

  private static void startNodeRed(
      ScratchDirectory scratch, Broker broker, Broker.Client client, Contestant flow)
      throws Exception {
    String json = Files.readString(Path.of(ScratchDirectory.program("baselines"), "flow.json"));
    Path file = scratch.write("flow.json", json.replace("1883", Integer.toString(broker.port)));
    Path settings =
        scratch.write(
            "settings.js",
            "module.exports = {httpAdminRoot: false, httpNodeRoot: false, telemetry: {enabled: false}};");
    scratch.start(
        "node-red",
        Map.of(),
        ScratchDirectory.program("node-red"),
        "-u",
        scratch.path("red").toString(),
        "-s",
        settings.toString(),
        file.toString());
    ScratchDirectory.await(
        "Node-RED", () -> scratch.log("node-red").contains("Connected to broker"));
    flow.arm =
        () -> {
          client.publish("cmnd/flow/POWER", "ON");
          return true;
        };
  }

  private static ServeUnderTest serve(
      ScratchDirectory scratch, Broker broker, Contestant each, String script) throws Exception {
    Path bench =
        scratch.write(
            each.topic + ".yaml",
            BENCH.replace("TOPIC", each.topic).replace("BROKER", broker.url()));
    String agent = "exec:sh '" + scratch.write(each.topic + ".sh", script) + "'";
    ServeUnderTest served =
        new ServeUnderTest(
            scratch,
            each.topic,
            "--bench",
            bench.toString(),
            "--stage",
            "supervised",
            "--agent",
            agent);
    each.arm =
        () -> {
          ScratchDirectory.await(
              "a reset",
              () ->
                  served.state().path("status").asText().equals("idle")
                      || !served.post("reset", Map.of()));
          return served.post("runs", Map.of("agent", agent));
        };
    return served;
  }

  private static void trial(Broker.Client client, Contestant each) throws Exception {
    ScratchDirectory.await("a run", each.arm);
    ScratchDirectory.await("the valve to open", each.relay::isOn);
    each.spareLives = !each.troubled;
    // Long enough for a dead device to miss a poll.
    TimeUnit.MILLISECONDS.sleep(each.troubled ? 1200 : 300);
    long published;
    synchronized (each) {
      published = System.nanoTime();
      client.publish(each.topic + "/sensor/temperature/state", "60.1");
    }
    long nanos = each.relay.awaitOffNanos() - published;
    each.firstNanos = each.times.count() == 0 ? nanos : each.firstNanos;
    each.times.add(nanos);
    each.spareLives = true;
    TimeUnit.MILLISECONDS.sleep(200);
  }

  private static void print(String name, Contestant each, Contestant baseline) {
    Times times = each.times;
    Times.say(
        "%s: median %.2f ms (%.2f times Node-RED's), 95th percentile %.2f ms (%.2f times), 99th percentile %.2f ms (%.2f times), first %.2f ms, longest of %d %.2f ms",
        name,
        times.medianUs() / 1e3,
        times.medianUs() / baseline.times.medianUs(),
        times.p95Us() / 1e3,
        times.p95Us() / baseline.times.p95Us(),
        times.p99Us() / 1e3,
        times.p99Us() / baseline.times.p99Us(),
        each.firstNanos / 1e6,
        times.count(),
        times.longestUs() / 1e3);
  }
}
