package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** A real ZooKeeper server, closed to all who lack its secret. */
final class EmbeddedServer extends ZooKeeperServer {
  private static final int TICK_MILLIS = 250;
  private static final List<String> BUILT_IN_NODES = List.of("/", "/zookeeper", "/zookeeper/quota");

  private final byte[] secret;

  EmbeddedServer(FileTxnSnapLog log, String secret) {
    super(log, TICK_MILLIS, "");
    this.secret = secret.getBytes(UTF_8);
    setMaxSessionTimeout(Integer.MAX_VALUE);
  }

  boolean admits(byte[] offered) {
    return MessageDigest.isEqual(secret, offered);
  }

  /** Reads the data and closes the nodes that ZooKeeper makes open to all. */
  void load() throws IOException, InterruptedException {
    startdata();
    List<ACL> ownerOnly = List.of(new ACL(ZooDefs.Perms.ALL, HostSecretProvider.OWNER));
    try {
      for (String node : BUILT_IN_NODES) {
        getZKDatabase().getDataTree().setACL(node, ownerOnly, 0);
      }
    } catch (KeeperException e) {
      throw new IOException("Embedded ZooKeeper's data is damaged: " + e.getMessage(), e);
    }
  }

  /**
   * Old snapshots are purged, so each must reach the disk; and a full disk must not end the JVM.
   */
  @Override
  public File takeSnapshot(boolean sync) throws IOException {
    return takeSnapshot(true, false);
  }

  /** Starting JMX would add a tenth of a second to every command. */
  @Override
  protected void registerJMX() {}

  @Override
  protected void unregisterJMX() {}
}
