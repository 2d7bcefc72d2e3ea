package io.nightjar.scheduler.zookeeper;

import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.persistence.FileTxnLog;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.persistence.Util;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This process's turn at serving a state directory's ZooKeeper, on loopback. */
final class EmbeddedHost implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedHost.class);
  private static final byte[] LOOPBACK = {127, 0, 0, 1};
  private static final long ELECTION_LOCK = 0;
  private static final long LOG_GROWTH_BYTES = 256 << 10;
  private static final int SNAPSHOTS_KEPT = 3;
  private static final int MAX_CONNECTIONS = 1024;
  private static final long REAP_MILLIS = 100;

  private final ProcessLocks locks;
  private final FileLock election;
  private final ScheduledExecutorService upkeep = Threads.timer("zookeeper-upkeep");
  private final ServerCnxnFactory connections = new ConnectionsWithoutJmx();
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private volatile boolean closed;

  private EmbeddedHost(ProcessLocks locks, FileLock election) {
    this.locks = locks;
    this.election = election;
  }

  /** Starts serving, unless a live process already does. */
  static Optional<EmbeddedHost> tryStart(Path directory, ProcessLocks locks)
      throws IOException, InterruptedException {
    Optional<FileLock> election = locks.tryLock(ELECTION_LOCK);
    if (election.isEmpty()) {
      return Optional.empty();
    }
    EmbeddedHost host = new EmbeddedHost(locks, election.get());
    try {
      host.serve(directory);
    } catch (IOException e) {
      host.close();
      throw new IOException(
          "Embedded ZooKeeper cannot start in " + directory + ": " + e.getMessage(), e);
    } catch (InterruptedException | RuntimeException e) {
      host.close();
      throw e;
    }
    return Optional.of(host);
  }

  private void serve(Path directory) throws IOException, InterruptedException {
    HostSecretProvider.register();
    FileTxnLog.setPreallocSize(LOG_GROWTH_BYTES);
    File data = directory.toFile();
    FileTxnSnapLog log = new FileTxnSnapLog(data, data);
    started.push(log::close);
    String secret = Tokens.secret();
    EmbeddedServer server = new EmbeddedServer(log, secret);
    server.load();
    connections.configure(
        new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), 0), MAX_CONNECTIONS);
    started.push(connections::shutdown);
    connections.startup(server);
    expireDeadSessions(server);

    long hostLock = Tokens.number();
    started.push(locks.tryLock(hostLock).orElseThrow());
    new Endpoint(connections.getLocalPort(), hostLock, secret).write(directory);
    Threads.repeat(upkeep, Duration.ZERO, Duration.ofHours(1), () -> purge(log));
    Duration reapPeriod = Duration.ofMillis(REAP_MILLIS);
    Threads.repeat(upkeep, reapPeriod, reapPeriod, () -> watch(server));
  }

  /** ZooKeeper's own purge prints on standard output, which is for rows. */
  private synchronized void purge(FileTxnSnapLog log) throws IOException {
    List<File> snapshots = closed ? List.of() : log.findNRecentSnapshots(SNAPSHOTS_KEPT);
    if (snapshots.size() < SNAPSHOTS_KEPT) {
      return;
    }
    long oldest = Util.getZxidFromName(snapshots.get(SNAPSHOTS_KEPT - 1).getName(), "snapshot");
    List<File> needed = List.of(log.getSnapshotLogs(oldest));
    for (File file : Objects.requireNonNullElse(log.getSnapDir().listFiles(), new File[0])) {
      String name = file.getName();
      long zxid =
          Math.max(Util.getZxidFromName(name, "snapshot"), Util.getZxidFromName(name, "log"));
      if (zxid < oldest && !needed.contains(file)) {
        Files.delete(file.toPath());
      }
    }
  }

  private synchronized void watch(EmbeddedServer server) throws IOException {
    if (server.isRunning()) {
      expireDeadSessions(server);
    } else {
      close(); // Its disk failed. Any process may now start a fresh server.
    }
  }

  /** A client locks its session's number, so nobody has to wait for a dead one's timeout. */
  private void expireDeadSessions(EmbeddedServer server) throws IOException {
    for (long session : server.getZKDatabase().getDataTree().getSessions()) {
      if (!locks.isHeld(session)) {
        server.expire(session);
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    upkeep.shutdown();
    for (AutoCloseable part : started) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("Embedded ZooKeeper did not stop cleanly", e);
      }
    }
    election.release();
  }

  private static final class ConnectionsWithoutJmx extends NIOServerCnxnFactory {
    @Override
    public void registerConnection(ServerCnxn connection) {}
  }
}
