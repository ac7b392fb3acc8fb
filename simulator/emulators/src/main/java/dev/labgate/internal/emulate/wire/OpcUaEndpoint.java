package dev.labgate.internal.emulate.wire;

import dev.labgate.api.bench.Link;
import dev.labgate.internal.profile.Point;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.api.AddressSpaceFilter;
import org.eclipse.milo.opcua.sdk.server.api.DataItem;
import org.eclipse.milo.opcua.sdk.server.api.ManagedAddressSpaceFragmentWithLifecycle;
import org.eclipse.milo.opcua.sdk.server.api.MonitoredItem;
import org.eclipse.milo.opcua.sdk.server.api.SimpleAddressSpaceFilter;
import org.eclipse.milo.opcua.sdk.server.api.config.OpcUaServerConfig;
import org.eclipse.milo.opcua.stack.core.StatusCodes;
import org.eclipse.milo.opcua.stack.core.security.DefaultCertificateManager;
import org.eclipse.milo.opcua.stack.core.types.builtin.DataValue;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.StatusCode;
import org.eclipse.milo.opcua.stack.core.types.builtin.Variant;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.Unsigned;
import org.eclipse.milo.opcua.stack.core.types.enumerated.TimestampsToReturn;
import org.eclipse.milo.opcua.stack.core.types.structured.ReadValueId;
import org.eclipse.milo.opcua.stack.core.types.structured.WriteValue;
import org.eclipse.milo.opcua.stack.server.EndpointConfiguration;

/**
 * An anonymous OPC UA server, by Eclipse Milo, whose nodes can be read and written but not browsed.
 */
public final class OpcUaEndpoint implements Closeable {
  private final Map<NodeId, String> names = new HashMap<>();
  private final Map<String, Point.Type> types;
  private final NodeSpace space;
  private final OpcUaServer server;
  private final int port;

  public OpcUaEndpoint(NodeSpace space) throws IOException {
    this.space = space;
    types = space.nodes();
    types.keySet().forEach(name -> names.put(NodeId.parse(name), name));
    // An endpoint lists its own port, so the system cannot be left to choose one when it binds.
    try (ServerSocket free = new ServerSocket()) {
      free.bind(Loopback.anyPort());
      port = free.getLocalPort();
    }
    EndpointConfiguration endpoint =
        EndpointConfiguration.newBuilder()
            .setBindAddress(Loopback.HOST)
            .setHostname(Loopback.HOST)
            .setBindPort(port)
            .setPath("/plc")
            .addTokenPolicies(OpcUaServerConfig.USER_TOKEN_POLICY_ANONYMOUS)
            .build();
    server =
        new OpcUaServer(
            OpcUaServerConfig.builder()
                .setApplicationUri("urn:labgate:emulator")
                .setEndpoints(Set.of(endpoint))
                .setCertificateManager(new DefaultCertificateManager())
                .build());
    new Variables(server).startup();
    server.startup().join();
  }

  public Link link() {
    return new Link.OpcUa("opc.tcp://" + Loopback.HOST + ":" + port + "/plc");
  }

  @Override
  public void close() {
    server.shutdown().join();
  }

  private CompletableFuture<DataValue> valueOf(ReadValueId asked) {
    String name = Objects.requireNonNull(names.get(asked.getNodeId()));
    CompletableFuture<Double> raw = new CompletableFuture<>();
    space.read(name, raw::complete);
    return raw.thenApply(
        value ->
            value.isNaN()
                ? new DataValue(StatusCodes.Bad_SensorFailure)
                : new DataValue(new Variant(typed(name, value))));
  }

  /** As a PLC does, it takes only the node's own type. */
  private CompletableFuture<StatusCode> take(WriteValue asked) {
    String name = Objects.requireNonNull(names.get(asked.getNodeId()));
    Object value = asked.getValue().getValue().getValue();
    if (!typed(name, 0).getClass().isInstance(value)) {
      return CompletableFuture.completedFuture(new StatusCode(StatusCodes.Bad_TypeMismatch));
    }
    CompletableFuture<Boolean> taken = new CompletableFuture<>();
    space.write(
        name,
        value instanceof Number number ? number.doubleValue() : Boolean.TRUE.equals(value) ? 1 : 0,
        taken::complete);
    return taken.thenApply(
        yes -> yes ? StatusCode.GOOD : new StatusCode(StatusCodes.Bad_NotWritable));
  }

  private Object typed(String name, double raw) {
    long whole = Math.round(raw);
    return switch (Objects.requireNonNull(types.get(name))) {
      case BOOL -> Boolean.valueOf(raw >= 0.5);
      case INT16 -> Short.valueOf((short) whole);
      case UINT16 -> Unsigned.ushort((short) whole);
      case INT32 -> Integer.valueOf((int) whole);
      case UINT32 -> Unsigned.uint((int) whole);
      case FLOAT32 -> Float.valueOf((float) raw);
      case FLOAT64 -> Double.valueOf(raw);
    };
  }

  private static <T> void whenAll(Stream<CompletableFuture<T>> parts, Consumer<List<T>> then) {
    List<CompletableFuture<T>> all = parts.toList();
    var unused =
        CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new))
            .thenRun(() -> then.accept(all.stream().map(CompletableFuture::join).toList()));
  }

  private final class Variables extends ManagedAddressSpaceFragmentWithLifecycle {
    Variables(OpcUaServer server) {
      super(server);
    }

    @Override
    public AddressSpaceFilter getFilter() {
      return SimpleAddressSpaceFilter.create(names::containsKey);
    }

    @Override
    public void read(
        ReadContext context, Double maxAge, TimestampsToReturn stamps, List<ReadValueId> asked) {
      whenAll(asked.stream().map(OpcUaEndpoint.this::valueOf), context::success);
    }

    @Override
    public void write(WriteContext context, List<WriteValue> asked) {
      whenAll(asked.stream().map(OpcUaEndpoint.this::take), context::success);
    }

    @Override
    public void onDataItemsCreated(List<DataItem> items) {}

    @Override
    public void onDataItemsModified(List<DataItem> items) {}

    @Override
    public void onDataItemsDeleted(List<DataItem> items) {}

    @Override
    public void onMonitoringModeChanged(List<MonitoredItem> items) {}
  }
}
