package dev.labgate.internal.cli;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.milo.opcua.sdk.core.AccessLevel;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.api.DataItem;
import org.eclipse.milo.opcua.sdk.server.api.ManagedNamespaceWithLifecycle;
import org.eclipse.milo.opcua.sdk.server.api.MonitoredItem;
import org.eclipse.milo.opcua.sdk.server.api.config.OpcUaServerConfig;
import org.eclipse.milo.opcua.sdk.server.api.config.OpcUaServerConfigLimits;
import org.eclipse.milo.opcua.sdk.server.nodes.UaVariableNode;
import org.eclipse.milo.opcua.stack.core.Identifiers;
import org.eclipse.milo.opcua.stack.core.security.DefaultCertificateManager;
import org.eclipse.milo.opcua.stack.core.types.builtin.DataValue;
import org.eclipse.milo.opcua.stack.core.types.builtin.LocalizedText;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.StatusCode;
import org.eclipse.milo.opcua.stack.core.types.builtin.Variant;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UInteger;
import org.eclipse.milo.opcua.stack.server.EndpointConfiguration;

/** The PLC of the shipped OPC UA example, served by Eclipse Milo. */
final class MiloServer implements AutoCloseable {
  final int port = LoopbackServer.freePort();
  private final Map<String, UaVariableNode> nodes = new HashMap<>();
  private final OpcUaServer server;

  MiloServer() throws IOException {
    // PLC4X takes only an endpoint at the address that it dialled, so those of the cables are
    // listed.
    Set<EndpointConfiguration> endpoints =
        IntStream.rangeClosed(1, 41)
            .mapToObj(
                last ->
                    EndpointConfiguration.newBuilder()
                        .setBindAddress("127.0.0.1")
                        .setHostname("127.0.0." + last)
                        .setBindPort(port)
                        .setPath("/plc")
                        .addTokenPolicies(OpcUaServerConfig.USER_TOKEN_POLICY_ANONYMOUS)
                        .build())
            .collect(Collectors.toSet());
    server =
        new OpcUaServer(
            OpcUaServerConfig.builder()
                .setApplicationUri("urn:labgate:test")
                .setEndpoints(endpoints)
                .setCertificateManager(new DefaultCertificateManager())
                .setLimits(
                    new OpcUaServerConfigLimits() {
                      @Override
                      public UInteger getMaxSessionCount() {
                        return UInteger.valueOf(5000);
                      }
                    })
                .build());
    new Program().startup();
    server.startup().join();
  }

  Object get(String name) {
    return nodes.get(name).getValue().getValue().getValue();
  }

  void set(String name, Object value, StatusCode status) {
    nodes.get(name).setValue(new DataValue(new Variant(value), status));
  }

  /** Sessions whose connection was cut would otherwise count as the gateway's heap. */
  void forgetSessions() {
    server
        .getSessionManager()
        .getAllSessions()
        .forEach(session -> server.getSessionManager().killSession(session.getSessionId(), true));
  }

  @Override
  public void close() {
    server.shutdown().join();
  }

  private final class Program extends ManagedNamespaceWithLifecycle {
    Program() {
      super(server, "urn:labgate:test:purge");
      add("Program", Identifiers.Int32, 4712);
      add("Pressure", Identifiers.Float, 1.25f);
      add("Heartbeat", Identifiers.Int16, (short) 0);
      add("IsOpen", Identifiers.Boolean, false);
      add("Open", Identifiers.Boolean, false);
      nodes
          .get("Open")
          .addAttributeObserver(
              (node, attribute, value) -> nodes.get("IsOpen").setValue((DataValue) value));
    }

    private void add(String name, NodeId type, Object value) {
      UaVariableNode node =
          new UaVariableNode.UaVariableNodeBuilder(getNodeContext())
              .setNodeId(newNodeId("Purge." + name))
              .setAccessLevel(AccessLevel.READ_WRITE)
              .setUserAccessLevel(AccessLevel.READ_WRITE)
              .setBrowseName(newQualifiedName(name))
              .setDisplayName(LocalizedText.english(name))
              .setDataType(type)
              .setTypeDefinition(Identifiers.BaseDataVariableType)
              .build();
      node.setValue(new DataValue(new Variant(value)));
      getNodeManager().addNode(node);
      nodes.put(name, node);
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
