package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Nightjar's tree in ZooKeeper. Paths are relative to its root. Once ZooKeeper has been reached,
 * every call waits out an outage, however long.
 */
public final class Coordinator implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
  private static final long RETRY_MILLIS = 20;
  private static final long LONGEST_WAIT_MILLIS = 500;

  private final Connector connector;
  private final Tree tree;
  private final DurableSteps steps;
  private final Semaphore changes = new Semaphore(0);
  private final Watcher watcher = event -> changes.release(Math.max(1, changes.getQueueLength()));
  private volatile boolean closed;

  private interface Call<T> {
    T on(CuratorFramework client) throws Exception;
  }

  Coordinator(Connector connector, Tree tree, DurableSteps steps) {
    this.connector = connector;
    this.tree = tree;
    this.steps = steps;
  }

  public Optional<Node> read(String path) throws IOException {
    Stat stat = new Stat();
    return ask(client -> client.getData().storingStatIn(stat).forPath(tree.root() + path))
        .map(
            data ->
                new Node(
                    new String(data, UTF_8),
                    stat.getVersion(),
                    stat.getNumChildren(),
                    stat.getCversion(),
                    stat.getCzxid(),
                    stat.getEphemeralOwner()));
  }

  /** Like {@link #read}, but never from a server that lags behind the others. */
  public Optional<Node> readLatest(String path) throws IOException {
    // A session's requests are served in order, so there is no need to wait for the answer.
    Call<Boolean> sync =
        client -> {
          session(client).sync(tree.root() + path, null, null);
          return true;
        };
    return ask(sync).isPresent() ? read(path) : Optional.empty();
  }

  public boolean exists(String path) throws IOException {
    return read(path).isPresent();
  }

  /** The names of a node's children, in order; none if it is missing. */
  public List<String> children(String path) throws IOException {
    return ask(client -> client.getChildren().forPath(tree.root() + path))
        .map(names -> names.stream().sorted().toList())
        .orElse(List.of());
  }

  /** The session that a node made now would die with. */
  public long session() throws IOException {
    return ask(client -> session(client).getSessionId()).orElseThrow();
  }

  private static ZooKeeper session(CuratorFramework client) throws Exception {
    return client.getZookeeperClient().getZooKeeper();
  }

  /** Waits until a node is gone, or for a moment. The caller looks again either way. */
  public void awaitRemoval(String path) throws IOException {
    if (ask(client -> client.checkExists().usingWatcher(watcher).forPath(tree.root() + path))
        .isPresent()) {
      try {
        if (changes.tryAcquire(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
          LOG.debug("Woken while waiting for {}", path);
        }
      } catch (InterruptedException e) {
        throw interrupted();
      }
    }
  }

  /** Sends a transaction once. */
  public Outcome commit(List<Change> transaction) throws IOException {
    steps.before("commit", transaction);
    CuratorFramework client = connected();
    try {
      List<CuratorOp> operations = new ArrayList<>();
      for (Change change : transaction) {
        operations.add(
            change.toOperation(client.transactionOp(), tree.root(), tree.acl(change.path())));
      }
      client.transaction().forOperations(operations);
      return Outcome.DONE;
    } catch (KeeperException.NoNodeException
        | KeeperException.NodeExistsException
        | KeeperException.BadVersionException
        | KeeperException.NotEmptyException e) {
      return Outcome.REFUSED;
    } catch (Exception e) {
      requireOutage(client, e);
      return Outcome.UNKNOWN;
    }
  }

  /** Sends a transaction whose end is reached whether it is done or refused, such as a removal. */
  public void ensure(Change... transaction) throws IOException {
    while (commit(List.of(transaction)) == Outcome.UNKNOWN) {
      pause();
    }
  }

  /** Empty if the node is missing. */
  private <T> Optional<T> ask(Call<T> call) throws IOException {
    while (true) {
      CuratorFramework client = connected();
      try {
        return Optional.ofNullable(call.on(client));
      } catch (KeeperException.NoNodeException e) {
        return Optional.empty();
      } catch (Exception e) {
        requireOutage(client, e);
        pause();
      }
    }
  }

  private void requireOutage(CuratorFramework client, Exception failure) throws IOException {
    if (failure instanceof InterruptedException) {
      throw interrupted();
    } else if (failure instanceof KeeperException.NoAuthException) {
      throw new IOException(
          "ZooKeeper denies access under "
              + tree.root()
              + ": it belongs to another user or state directory. Set "
              + Setting.ZOOKEEPER_ROOT.key()
              + " to a path of your own",
          failure);
    }
    boolean outage =
        failure instanceof KeeperException.ConnectionLossException
            || failure instanceof KeeperException.SessionExpiredException
            || failure instanceof KeeperException.SessionMovedException
            || failure instanceof KeeperException.OperationTimeoutException
            || client.getState() == CuratorFrameworkState.STOPPED;
    if (!outage) {
      throw new IOException("ZooKeeper failed: " + failure.getMessage(), failure);
    }
    LOG.info("Waiting for ZooKeeper: {}", failure.getMessage());
  }

  private CuratorFramework connected() throws IOException {
    Optional<CuratorFramework> client = tryClient();
    while (client.isEmpty()) {
      pause();
      client = tryClient();
    }
    return client.get();
  }

  /** Whether ZooKeeper answers within a time. */
  boolean reach(Duration timeout) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (tryClient().isEmpty()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      pause();
    }
    return true;
  }

  private Optional<CuratorFramework> tryClient() throws IOException {
    if (closed) {
      throw new IOException("The connection to ZooKeeper is closed");
    }
    try {
      return connector.client();
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(RETRY_MILLIS);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("Interrupted while waiting for ZooKeeper");
  }

  @Override
  public void close() throws IOException {
    closed = true;
    connector.close();
  }
}
