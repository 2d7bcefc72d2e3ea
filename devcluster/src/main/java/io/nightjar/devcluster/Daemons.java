package io.nightjar.devcluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** The cluster's daemons. Each is started on its own, so that each can be restarted on its own. */
final class Daemons {
  static final List<String> RESTARTABLE =
      List.of("zookeeper", "namenode", "datanode", "nodemanager");

  private static final int ZOOKEEPER_TICK_MILLIS = 1000;
  private static final long START_TIMEOUT_MILLIS = 120_000;
  private static final long POLL_MILLIS = 50;

  private final Path home;
  private final ClusterSettings settings;
  private final Map<String, AutoCloseable> running = new HashMap<>();

  Daemons(Path home, ClusterSettings settings) {
    this.home = home;
    this.settings = settings;
  }

  void startAll() throws Exception {
    if (!Files.exists(home.resolve("namenode/current"))) {
      NameNode.format(settings.forDaemon());
    }
    start("zookeeper");
    NameNode nameNode = startNameNode();
    running.put("namenode", nameNode::stop);
    start("datanode");
    ResourceManager resourceManager = startService(new ResourceManager());
    start("nodemanager");
    await(
        "HDFS",
        () -> nameNode.getNamesystem().getNumLiveDataNodes() > 0 && !nameNode.isInSafeMode());
    await("YARN", () -> resourceManager.getResourceScheduler().getNumClusterNodes() > 0);
  }

  void restart(String name) throws Exception {
    requireNonNull(running.get(name)).close();
    start(name);
  }

  private void start(String name) throws Exception {
    AutoCloseable stop =
        switch (name) {
          case "zookeeper" -> startZooKeeper();
          case "namenode" -> startNameNode()::stop;
          case "datanode" -> DataNode.createDataNode(null, settings.forDaemon())::shutdown;
          default -> startService(new NodeManager());
        };
    running.put(name, stop);
  }

  private NameNode startNameNode() throws IOException {
    return new NameNode(settings.forDaemon());
  }

  private <T extends Service> T startService(T service) {
    service.init(settings.forDaemon());
    service.start();
    return service;
  }

  private AutoCloseable startZooKeeper() throws IOException, InterruptedException {
    java.io.File data = Files.createDirectories(home.resolve("zookeeper")).toFile();
    ZooKeeperServer server = new ZooKeeperServer(data, data, ZOOKEEPER_TICK_MILLIS);
    ServerCnxnFactory connections =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(ClusterSettings.HOST, settings.port("zookeeper")), 0);
    connections.startup(server);
    return () -> {
      connections.shutdown();
      server.getTxnLogFactory().close();
    };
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
