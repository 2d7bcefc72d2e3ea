package io.nightjar.devcluster;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetSocketAddress;
import org.apache.hadoop.mapred.ShuffleHandler;

/** Hadoop's shuffle service, which always listens on every interface, for local callers only. */
public final class LoopbackShuffleHandler extends ShuffleHandler {
  @Override
  protected void serviceStart() throws Exception {
    super.serviceStart();
    for (Channel listener : allChannels) {
      listener.pipeline().addFirst(new LoopbackOnly());
    }
  }

  /** What a listening channel reads are the connections that it accepts. */
  private static final class LoopbackOnly extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
      Channel connection = (Channel) accepted;
      if (((InetSocketAddress) connection.remoteAddress()).getAddress().isLoopbackAddress()) {
        context.fireChannelRead(connection);
      } else {
        connection.unsafe().closeForcibly();
      }
    }
  }
}
