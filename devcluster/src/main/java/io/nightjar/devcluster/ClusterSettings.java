package io.nightjar.devcluster;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The settings of the daemons and of their clients. Ports are kept, since paths name them. */
final class ClusterSettings {
  static final String HOST = "127.0.0.1";

  private static final List<String> SERVICES =
      List.of("zookeeper", "hdfs", "yarn", "scheduler", "tracker", "nodemanager", "shuffle", "web");
  private static final List<String> PASSING_ADDRESSES =
      List.of(
          "dfs.namenode.http-address",
          "dfs.datanode.address",
          "dfs.datanode.ipc.address",
          "dfs.datanode.http.address",
          "yarn.resourcemanager.admin.address",
          "yarn.nodemanager.localizer.address",
          "yarn.nodemanager.webapp.address");

  private final Path home;
  private final Properties ports = new Properties();

  ClusterSettings(Path home) throws IOException {
    this.home = home;
    Path file = home.resolve("ports.properties");
    if (Files.exists(file)) {
      try (Reader reader = Files.newBufferedReader(file)) {
        ports.load(reader);
      }
    } else {
      choosePorts(SERVICES.iterator());
      try (Writer writer = Files.newBufferedWriter(file)) {
        ports.store(writer, null);
      }
    }
  }

  /** Holds each port until all are chosen, so that they differ. */
  private void choosePorts(Iterator<String> services) throws IOException {
    if (services.hasNext()) {
      try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        ports.setProperty(services.next(), Integer.toString(socket.getLocalPort()));
        choosePorts(services);
      }
    }
  }

  int port(String service) {
    return Integer.parseInt(ports.getProperty(service));
  }

  private String address(String service) {
    return HOST + ":" + port(service);
  }

  /** Writes the clients' files, and returns their directory. */
  Path writeFiles() throws IOException {
    Path directory = Files.createDirectories(home.resolve("conf"));
    for (Map.Entry<String, Configuration> file : siteFiles().entrySet()) {
      // A client may be reading the file while one daemon starts again.
      Path draft = directory.resolve("draft");
      try (OutputStream output = Files.newOutputStream(draft)) {
        file.getValue().writeXml(output);
      }
      Files.move(draft, directory.resolve(file.getKey()), StandardCopyOption.ATOMIC_MOVE);
    }
    return directory;
  }

  private Map<String, Configuration> siteFiles() {
    return Map.of(
        "core-site.xml", core(),
        "hdfs-site.xml", hdfs(),
        "yarn-site.xml", yarn(),
        "mapred-site.xml", mapReduce(),
        "nightjar-site.xml", nightjar());
  }

  private Configuration core() {
    Configuration site = new Configuration(false);
    site.set("fs.defaultFS", "hdfs://" + address("hdfs"));
    // Application masters listen on every interface, whatever they are told.
    site.setBoolean("hadoop.security.authorization", true);
    site.set("security.service.authorization.default.hosts", HOST);
    return site;
  }

  private static Configuration hdfs() {
    Configuration site = new Configuration(false);
    site.setInt("dfs.replication", 1);
    return site;
  }

  private Configuration yarn() {
    Configuration site = new Configuration(false);
    site.set("yarn.resourcemanager.hostname", HOST);
    site.set("yarn.resourcemanager.address", address("yarn"));
    site.set("yarn.resourcemanager.scheduler.address", address("scheduler"));
    site.set("yarn.resourcemanager.webapp.address", address("web"));
    site.setInt("yarn.client.application-client-protocol.poll-interval-ms", 20);
    return site;
  }

  private Configuration mapReduce() {
    Configuration site = new Configuration(false);
    site.set("mapreduce.framework.name", "yarn");
    site.set("mapreduce.application.classpath", libraryDirectory() + "/*");
    site.setInt("mapreduce.client.submit.file.replication", 1);
    site.set("mapreduce.jobhistory.address", "");
    site.set("mapreduce.jobhistory.webapp.address", HOST + ":0");
    site.setInt("yarn.app.mapreduce.am.resource.mb", 1024);
    site.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 50);
    String options = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData";
    site.set("yarn.app.mapreduce.am.command-opts", options + " -Xmx768m");
    site.set("mapreduce.map.java.opts", "-XX:+UseSerialGC");
    site.set("mapreduce.reduce.java.opts", "-XX:+UseSerialGC");
    return site;
  }

  private Configuration nightjar() {
    Configuration site = new Configuration(false);
    site.set("nightjar.zookeeper.connect", address("zookeeper"));
    site.setInt("nightjar.cluster.slots", Runtime.getRuntime().availableProcessors());
    site.setInt("nightjar.cluster.task.memory.mb", 1024);
    return site;
  }

  /** A new copy each time, since daemons write the ports that they bind into it. */
  Configuration forDaemon() {
    Configuration daemon = new YarnConfiguration(new HdfsConfiguration());
    siteFiles().values().forEach(site -> site.forEach(s -> daemon.set(s.getKey(), s.getValue())));
    PASSING_ADDRESSES.forEach(key -> daemon.set(key, HOST + ":0"));
    daemon.set("hadoop.tmp.dir", home.resolve("tmp").toString());

    daemon.set("dfs.namenode.name.dir", home.resolve("namenode").toUri().toString());
    daemon.set("dfs.datanode.data.dir", home.resolve("datanode").toUri().toString());
    daemon.set("dfs.datanode.hostname", HOST);
    daemon.setInt("dfs.heartbeat.interval", 1);
    daemon.setInt("dfs.namenode.safemode.extension", 0);

    daemon.setInt("yarn.resourcemanager.connect.retry-interval.ms", 1000);
    daemon.set("yarn.resourcemanager.resource-tracker.address", address("tracker"));
    daemon.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 50);
    daemon.setInt("yarn.scheduler.minimum-allocation-mb", 256);
    daemon.set("yarn.scheduler.capacity.root.queues", "default");
    daemon.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
    // Application masters must leave room for their own tasks.
    daemon.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 0.5f);

    daemon.set("yarn.nodemanager.hostname", HOST);
    daemon.set("yarn.nodemanager.address", address("nodemanager"));
    daemon.set("yarn.nodemanager.local-dirs", home.resolve("nodemanager").toString());
    daemon.set("yarn.nodemanager.log-dirs", home.resolve("containers").toString());
    daemon.set("yarn.nodemanager.admin-env", "JAVA_HOME=" + System.getProperty("java.home"));
    daemon.setInt("yarn.nodemanager.resource.memory-mb", 8192);
    daemon.setBoolean("yarn.nodemanager.container-monitor.enabled", false);
    daemon.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    daemon.set("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    daemon.set(
        "yarn.nodemanager.aux-services.mapreduce_shuffle.class",
        LoopbackShuffleHandler.class.getName());
    daemon.setInt("mapreduce.shuffle.port", port("shuffle"));
    return daemon;
  }

  private static Path libraryDirectory() {
    try {
      Path jar =
          Path.of(Configuration.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return java.util.Objects.requireNonNull(jar.getParent());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
