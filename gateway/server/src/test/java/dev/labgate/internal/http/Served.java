package dev.labgate.internal.http;

import dev.labgate.internal.access.Access;
import dev.labgate.internal.access.TokenFile;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.queue.QueueStore;
import dev.labgate.internal.queue.RunQueue;
import dev.labgate.internal.queue.ScriptedQueueBench;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** A server on loopback in front of a puppet, with a token of each role and a clock that stands. */
final class Served implements AutoCloseable {
  static final String TOKEN = "the-operators-own-token";
  static final String DOSE = "{\"action\": {\"do\": \"dose\", \"reagent\": \"base\", \"ml\": 1}}";
  static final ServerLimits AMPLE = limits(1000, 64, 512, Duration.ofMinutes(1));

  final Puppet scriptedDevice;
  final TokenFile tokens;
  final AtomicLong nanos = new AtomicLong();
  final List<String> warnings = new CopyOnWriteArrayList<>();
  final ApiServer server;

  private final Map<TokenRole, String> secrets = new EnumMap<>(TokenRole.class);
  private final List<Wire> wires = new ArrayList<>();

  Served(Path data) throws IOException {
    this(data, AMPLE);
  }

  Served(Path data, ServerLimits limits) throws IOException {
    this(data, limits, loopback(), "simulation");
  }

  Served(Path data, ServerLimits limits, Access access, String stage) throws IOException {
    scriptedDevice = new Puppet(stage);
    tokens = new TokenFile(data);
    server =
        new ApiServer(
            new ServedBenches(List.of(entry("b", scriptedDevice))),
            access,
            new ApiServer.Folders(data, data.resolve("campaigns")),
            warnings::add,
            limits,
            nanos::get);
  }

  static ServedBenches.Entry entry(String name, Puppet bench) throws IOException {
    RunQueue queue = new RunQueue(new ScriptedQueueBench(true), QueueStore.NONE, null);
    return new ServedBenches.Entry(name, bench.service, queue);
  }

  /** With four streams, one worker to a lane, and two places in its queue. */
  static ServerLimits limits(int perS, int openRequests, int connections, Duration patience) {
    return new ServerLimits(
        1000, perS, perS, openRequests, 4, connections, 1, 1, 2, patience, Duration.ofMillis(5));
  }

  /** Named {@code the ROLE}, and added while the server runs. */
  String token(TokenRole role) throws IOException {
    if (!secrets.containsKey(role)) {
      secrets.put(role, tokens.add("the " + role.word(), role));
    }
    return secrets.get(role);
  }

  /** Stays open until the test ends. */
  Wire wire() throws IOException {
    Wire wire = new Wire(server.port());
    wires.add(wire);
    return wire;
  }

  Wire.Answer ask(String line, String token, String body, String... headers) throws IOException {
    try (Wire wire = new Wire(server.port())) {
      return wire.ask(line, token, body, headers).answer();
    }
  }

  Wire.Answer get(String path) throws IOException {
    return ask("GET " + Route.API + path, TOKEN, "");
  }

  Wire.Answer post(String path, String body, String... headers) throws IOException {
    return ask("POST " + Route.API + path, TOKEN, body, headers);
  }

  @Override
  public void close() throws IOException {
    for (Wire wire : wires) {
      wire.close();
    }
    server.close();
  }

  /** Any free port on loopback, without TLS. */
  static Access loopback() {
    return new Access(InetAddress.getLoopbackAddress(), 0, null, false, List.of(), TOKEN);
  }
}
