package dev.labgate.internal.emulate.wire;

import java.io.Closeable;
import java.io.IOException;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** An MQTT broker on a free loopback port, wholly in memory. */
public final class EmbeddedBroker implements Closeable {
  private static final long UNREAD_BYTES = 16 << 20;

  private final EmbeddedActiveMQ artemis = new EmbeddedActiveMQ();

  public EmbeddedBroker() throws IOException {
    try {
      Configuration configuration =
          new ConfigurationImpl()
              .setPersistenceEnabled(false)
              .setSecurityEnabled(false)
              .setJMXManagementEnabled(false)
              .setCriticalAnalyzer(false)
              .setMaxDiskUsage(-1)
              .setGlobalMaxSize(UNREAD_BYTES)
              .addAddressSetting(
                  "#",
                  new AddressSettings().setAddressFullMessagePolicy(AddressFullMessagePolicy.DROP))
              .addAcceptorConfiguration(
                  "mqtt",
                  "tcp://"
                      + Loopback.HOST
                      + ":0?protocols=MQTT;tcpNoDelay=true;useEpoll=false;useKQueue=false;remotingThreads=1;quietPeriod=0");
      artemis.setConfiguration(configuration).start();
    } catch (Exception e) {
      throw new IOException("the embedded MQTT broker did not start: " + e.getMessage(), e);
    }
  }

  public String url() {
    return "tcp://"
        + Loopback.HOST
        + ":"
        + artemis.getActiveMQServer().getRemotingService().getAcceptor("mqtt").getActualPort();
  }

  @Override
  public void close() throws IOException {
    try {
      artemis.stop();
    } catch (Exception e) {
      throw new IOException("the embedded MQTT broker did not stop: " + e.getMessage(), e);
    }
  }
}
