package dev.labgate.internal.plc;

import dev.labgate.api.driver.Tap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import org.apache.plc4x.java.api.PlcConnection;
import org.apache.plc4x.java.spi.connection.ChannelExposingConnection;

/** Shows the frames that PLC4X makes and takes. Modbus has no login, so none holds a secret. */
final class ModbusTap extends ChannelDuplexHandler {
  private final String label;

  private ModbusTap(String label) {
    this.label = label;
  }

  /** Call it once connected. */
  static void attach(PlcConnection connection, String label) {
    if (Tap.isOn() && connection instanceof ChannelExposingConnection open) {
      open.getChannel().pipeline().addFirst(new ModbusTap(label));
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
    if (message instanceof ByteBuf bytes) {
      Tap.received(label, ByteBufUtil.getBytes(bytes), true);
    }
    super.channelRead(context, message);
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise)
      throws Exception {
    if (message instanceof ByteBuf bytes) {
      Tap.sent(label, ByteBufUtil.getBytes(bytes), true);
    }
    super.write(context, message, promise);
  }
}
