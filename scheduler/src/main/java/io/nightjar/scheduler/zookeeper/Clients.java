package io.nightjar.scheduler.zookeeper;

import java.time.Duration;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;

/** How Curator's clients are made and put away. */
final class Clients {
  private static final int RECONNECT_WAIT_MILLIS = 100;

  private Clients() {}

  /** Curator must not repeat a write by itself: only the writer can find out if it took effect. */
  static CuratorFrameworkFactory.Builder builder(String address, Duration sessionTimeout) {
    return CuratorFrameworkFactory.builder()
        .connectString(address)
        .sessionTimeoutMs(Math.toIntExact(sessionTimeout.toMillis()))
        .connectionTimeoutMs(RECONNECT_WAIT_MILLIS)
        .retryPolicy(new RetryNTimes(0, 0))
        .ensembleTracker(false)
        .defaultData(new byte[0]);
  }

  /** ZooKeeper's client sleeps for 100 ms as it closes, which no command should wait for. */
  static void closeInBackground(CuratorFramework client) {
    Thread closer = new Thread(client::close, "zookeeper-close");
    closer.setDaemon(true);
    closer.start();
  }
}
