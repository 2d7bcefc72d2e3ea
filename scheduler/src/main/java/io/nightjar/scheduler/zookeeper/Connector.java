package io.nightjar.scheduler.zookeeper;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.curator.framework.CuratorFramework;

/** Keeps a way to ZooKeeper open. */
interface Connector extends Closeable {
  /**
   * A connected client that has proved who it is, or none if ZooKeeper does not answer within a
   * moment. After an outage it may have another session.
   */
  Optional<CuratorFramework> client() throws IOException, InterruptedException;
}
