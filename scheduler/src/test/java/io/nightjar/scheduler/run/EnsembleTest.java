package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs against a ZooKeeper server that Nightjar does not host. */
class EnsembleTest {
  private static final String SCRIPT =
      OnMachine.CREATE_T + "INSERT INTO t VALUES (1); SELECT count(*) FROM t";

  @TempDir Path directory;
  private ZooKeeperServer server;
  private ServerCnxnFactory connections;
  private int port;
  private final AtomicBoolean dropsAnswer = new AtomicBoolean();

  @BeforeEach
  void startServer() throws Exception {
    Path data = directory.resolve("ensemble");
    server =
        new ZooKeeperServer(data.toFile(), data.toFile(), 2000) {
          @Override
          public DataTree.ProcessTxnResult processTxn(Request request) {
            DataTree.ProcessTxnResult result = super.processTxn(request);
            if (makesIntent(result) && dropsAnswer.getAndSet(false)) {
              request.cnxn.close(ServerCnxn.DisconnectReason.CONNECTION_CLOSE_FORCED);
            }
            return result;
          }
        };
    connections =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 100);
    connections.startup(server);
    port = connections.getLocalPort();
  }

  private static boolean makesIntent(DataTree.ProcessTxnResult result) {
    return result.multiResult != null
        && result.multiResult.stream()
            .anyMatch(part -> String.valueOf(part.path).contains(Tree.INTENTS + "/"));
  }

  @AfterEach
  void stopServer() throws IOException {
    connections.shutdown();
    server.getTxnLogFactory().close();
  }

  private Machine machine(String name, String connectTimeout) throws IOException {
    return new Machine(
        Files.createDirectory(directory.resolve(name)),
        Map.of(
            Setting.ZOOKEEPER_CONNECT.key(),
            "localhost:" + port,
            Setting.ZOOKEEPER_CONNECT_TIMEOUT.key(),
            connectTimeout));
  }

  @Test
  void anOutageAndAnExpiredSessionOnlyPauseARun() throws Exception {
    HeldJob.Trap trap = HeldJob.Trap.forStatement(2);
    try (Machine machine = machine("own", "60s");
        Machine.Instance owner = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<Machine.Result> run = owner.submitInBackground("r", SCRIPT);
      HeldJob job = trap.caught();
      long session = owner.services.coordinator().session();
      server.expire(session);
      Waiting.until(
          () ->
              owner.services.coordinator().session() != session
                  && machine.services().runs().isOwned("r"));

      stopServer();
      job.release();
      Waiting.until(
          () -> machine.tree("").keySet().stream().anyMatch(file -> file.endsWith(".csv")));
      assertThat(run).isNotDone();
      startServer();

      assertThat(Waiting.result(run).succeeded()).containsExactly("1");
      assertThat(machine.status("r").statements().get(1).stages().get(0).attempts()).isEqualTo(1);
    }
  }

  @Test
  void aCommitWhoseAnswerIsLostTakesEffectOnce() throws IOException {
    try (Machine machine = machine("own", "60s")) {
      dropsAnswer.set(true);
      assertThat(machine.sql(SCRIPT)).containsExactly("1");
      assertThat(dropsAnswer).isFalse();
    }
  }

  @Test
  void theTreeIsClosedToWhoeverLacksTheUsersSecret() throws IOException {
    try (Machine machine = machine("own", "60s")) {
      machine.sql(SCRIPT);
      assertThatThrownBy(() -> machine("other", "60s")).hasMessageContaining("denies access");
    }
  }

  @Test
  void anEnsembleThatIsDownFromTheStartIsReported() throws Exception {
    stopServer();
    assertThatThrownBy(() -> machine("own", "1ms"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("does not answer");
    startServer();
  }
}
