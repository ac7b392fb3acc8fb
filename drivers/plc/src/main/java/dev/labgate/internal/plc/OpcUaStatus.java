package dev.labgate.internal.plc;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import java.util.OptionalLong;
import org.apache.plc4x.java.api.PlcConnection;
import org.apache.plc4x.java.opcua.readwrite.BinaryPayload;
import org.apache.plc4x.java.opcua.readwrite.DataValue;
import org.apache.plc4x.java.opcua.readwrite.ExtensionObject;
import org.apache.plc4x.java.opcua.readwrite.OpcuaAPU;
import org.apache.plc4x.java.opcua.readwrite.OpcuaMessageResponse;
import org.apache.plc4x.java.opcua.readwrite.ReadResponse;
import org.apache.plc4x.java.spi.connection.ChannelExposingConnection;
import org.apache.plc4x.java.spi.generation.ByteOrder;
import org.apache.plc4x.java.spi.generation.ParseException;
import org.apache.plc4x.java.spi.generation.ReadBufferByteBased;

/**
 * PLC4X calls any value good, whatever status comes with it. This notes the status as the reply
 * passes.
 */
final class OpcUaStatus extends ChannelInboundHandlerAdapter {
  private volatile OptionalLong latest = OptionalLong.empty();

  /** Call it once connected. */
  OpcUaStatus attachTo(PlcConnection connection) {
    ChannelPipeline pipeline = ((ChannelExposingConnection) connection).getChannel().pipeline();
    pipeline.addBefore(pipeline.lastContext().name(), null, this);
    return this;
  }

  /** That of the latest read, once; empty if it was not seen. */
  OptionalLong take() {
    OptionalLong taken = latest;
    latest = OptionalLong.empty();
    return taken;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof OpcuaAPU unit
        && unit.getMessage() instanceof OpcuaMessageResponse response
        && response.getMessage() instanceof BinaryPayload payload) {
      note(payload.getPayload());
    }
    context.fireChannelRead(message);
  }

  private void note(byte[] payload) {
    try {
      if (ExtensionObject.staticParse(
                      new ReadBufferByteBased(payload, ByteOrder.LITTLE_ENDIAN), false)
                  .getBody()
              instanceof ReadResponse read
          && read.getResults().size() == 1) {
        DataValue value = read.getResults().get(0);
        latest =
            OptionalLong.of(
                value.getStatusCodeSpecified() ? value.getStatusCode().getStatusCode() : 0);
      }
    } catch (ParseException | RuntimeException e) {
      latest = OptionalLong.empty(); // A reading with no status is bad.
    }
  }
}
