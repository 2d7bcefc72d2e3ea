package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/**
 * Connects to the ZooKeeper that the commands of one state directory share, and hosts it whenever
 * no other process does. A connection that breaks is never mended, since its port may by then be a
 * stranger's.
 */
final class EmbeddedConnector implements Connector {
  private static final int POLL_MILLIS = 20;
  private static final int POLLS_PER_TRY = 100;

  private final Path directory;
  private final Duration sessionTimeout;
  private final ProcessLocks locks;
  private @Nullable EmbeddedHost host;
  private @Nullable Link link;
  private boolean closed;

  private record Link(CuratorFramework client, FileLock sessionLock, AtomicBoolean broken) {}

  /** The directory must be private: it holds the host's secret. */
  EmbeddedConnector(Path directory, Duration sessionTimeout) throws IOException {
    this.directory = directory;
    this.sessionTimeout = sessionTimeout;
    locks = ProcessLocks.open(directory);
  }

  @Override
  public synchronized Optional<CuratorFramework> client() throws IOException, InterruptedException {
    if (closed) {
      throw new IOException("The connection to ZooKeeper is closed");
    }
    if (link != null && !link.broken().get()) {
      return Optional.of(link.client());
    }
    dropLink();
    EmbeddedHost.tryStart(directory, locks).ifPresent(started -> host = started);
    Optional<Endpoint> endpoint = Endpoint.read(directory);
    if (endpoint.isPresent() && locks.isHeld(endpoint.get().hostLock())) {
      link = connect(endpoint.get());
    }
    return Optional.ofNullable(link).map(Link::client);
  }

  private @Nullable Link connect(Endpoint endpoint) throws IOException, InterruptedException {
    ZKClientConfig config = new ZKClientConfig();
    config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
    CuratorFramework client =
        Clients.builder(endpoint.toString(), sessionTimeout).zkClientConfig(config).build();
    AtomicBoolean broken = new AtomicBoolean();
    client
        .getConnectionStateListenable()
        .addListener((unused, state) -> broken.compareAndSet(false, !state.isConnected()));
    client.start();
    Link made = null;
    try {
      if (awaitHost(client, endpoint)) {
        ZooKeeper session = session(client);
        session.addAuthInfo(HostSecretProvider.SCHEME, endpoint.secret().getBytes(UTF_8));
        made =
            locks
                .tryLock(session.getSessionId())
                .map(lock -> new Link(client, lock, broken))
                .orElse(null);
      }
      return made;
    } finally {
      if (made == null) {
        Clients.closeInBackground(client);
      }
    }
  }

  private static ZooKeeper session(CuratorFramework client) throws IOException {
    try {
      return client.getZookeeperClient().getZooKeeper();
    } catch (Exception e) {
      throw new IOException("ZooKeeper's client did not start: " + e.getMessage(), e);
    }
  }

  /** If the host still has its lock once the port has answered, then it was the host's answer. */
  private boolean awaitHost(CuratorFramework client, Endpoint endpoint)
      throws IOException, InterruptedException {
    for (int poll = 0; poll < POLLS_PER_TRY; poll++) {
      boolean connected = client.blockUntilConnected(POLL_MILLIS, TimeUnit.MILLISECONDS);
      boolean hostLives = locks.isHeld(endpoint.hostLock());
      if (connected || !hostLives) {
        return hostLives;
      }
    }
    return false;
  }

  private void dropLink() throws IOException {
    if (link != null) {
      Clients.closeInBackground(link.client());
      link.sessionLock().release();
      link = null;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (locks) {
      if (host != null) {
        host.close();
      }
      dropLink();
    }
  }
}
