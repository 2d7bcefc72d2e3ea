package io.nightjar.devcluster;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Starts daemons in this process. They end with it. */
final class Daemons {
  private static final int ZOOKEEPER_TICK_MILLIS = 1000;
  private static final long START_TIMEOUT_MILLIS = 120_000;
  private static final long POLL_MILLIS = 50;

  private final Path home;
  private final ClusterSettings settings;

  Daemons(Path home, ClusterSettings settings) {
    this.home = home;
    this.settings = settings;
  }

  /** Returns once they serve, as far as that does not depend on another process. */
  void start(Set<Daemon> daemons) throws IOException, InterruptedException {
    if (daemons.contains(Daemon.ZOOKEEPER)) {
      startZooKeeper();
    }
    NameNode nameNode = daemons.contains(Daemon.NAMENODE) ? startNameNode() : null;
    if (daemons.contains(Daemon.DATANODE)) {
      DataNode dataNode = DataNode.createDataNode(null, settings.forDaemon());
      await("The DataNode", () -> dataNode.isDatanodeFullyStarted(true));
      await("HDFS", () -> nameNode == null || !nameNode.isInSafeMode());
    }
    if (daemons.contains(Daemon.RESOURCEMANAGER)) {
      startService(new ResourceManager());
    }
    if (daemons.contains(Daemon.NODEMANAGER)) {
      startService(new NodeManager());
    }
  }

  private NameNode startNameNode() throws IOException {
    if (!Files.exists(home.resolve("namenode/current"))) {
      NameNode.format(settings.forDaemon());
    }
    return new NameNode(settings.forDaemon());
  }

  private void startService(Service service) {
    service.init(settings.forDaemon());
    service.start();
  }

  private void startZooKeeper() throws IOException, InterruptedException {
    File data = Files.createDirectories(home.resolve("zookeeper")).toFile();
    ZooKeeperServer server = new ZooKeeperServer(data, data, ZOOKEEPER_TICK_MILLIS);
    ServerCnxnFactory connections =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), settings.port("zookeeper")), 0);
    connections.startup(server);
  }

  private void await(String what, BooleanSupplier ready) throws IOException, InterruptedException {
    for (long waited = 0; !ready.getAsBoolean(); waited += POLL_MILLIS) {
      if (waited > START_TIMEOUT_MILLIS) {
        throw new IOException(what + " did not come up; see " + home.resolve("cluster.log"));
      }
      Thread.sleep(POLL_MILLIS);
    }
  }
}
