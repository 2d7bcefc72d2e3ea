package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.KeeperException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedZooKeeperTest {
  @TempDir Path directory;

  private Coordinator open() throws IOException {
    return Coordinators.embedded(
        directory, new RunSettings(new Configuration(false)), DurableSteps.UNWATCHED);
  }

  private Endpoint endpoint() throws IOException {
    return Endpoint.read(directory.resolve("zookeeper")).orElseThrow();
  }

  @Test
  void aGuestTakesOverWhenTheHostLeavesWithANewSecret() throws IOException {
    Coordinator host = open();
    Endpoint first = endpoint();
    try (Coordinator guest = open()) {
      assertThat(endpoint()).isEqualTo(first);
      host.ensure(Change.create("/lasting", "kept"), Change.createEphemeral("/passing", ""));
      host.close();

      assertThat(guest.read("/lasting").map(Node::data)).contains("kept");
      assertThat(endpoint().secret()).isNotEqualTo(first.secret());
      while (guest.exists("/passing")) {
        guest.awaitRemoval("/passing");
      }
    }
  }

  @Test
  void restartsKeepTheDataAndFewFiles() throws IOException {
    for (int start = 0; start < 12; start++) {
      try (Coordinator coordinator = open()) {
        assertThat(coordinator.children(Tree.LOCKS)).hasSize(start);
        coordinator.ensure(Change.create(Tree.LOCKS + "/" + start, ""));
      }
    }
    try (Stream<Path> files = Files.list(directory.resolve("zookeeper/version-2"))) {
      assertThat(files.count()).isLessThan(12);
    }
  }

  @Test
  void aClientWithoutTheSecretCanDoNothing() throws Exception {
    try (Coordinator owner = open();
        CuratorFramework stranger =
            Clients.builder(endpoint().toString(), Duration.ofSeconds(30))
                .authorization("digest", "anybody:anything".getBytes(UTF_8))
                .build()) {
      stranger.start();
      stranger.blockUntilConnected();
      for (String node : List.of("/", "/nightjar", "/nightjar" + Tree.CATALOG)) {
        assertThatThrownBy(() -> stranger.getChildren().forPath(node))
            .isInstanceOf(KeeperException.NoAuthException.class);
        assertThatThrownBy(() -> stranger.create().forPath((node + "/x").replace("//", "/")))
            .isInstanceOf(KeeperException.NoAuthException.class);
      }
      assertThat(owner.children(Tree.CATALOG)).containsExactly("default");
    }
  }

  @Test
  void aTransactionIsWholeOrRefused() throws IOException {
    try (Coordinator coordinator = open()) {
      assertThat(coordinator.commit(List.of(Change.create("/a", ""), Change.requireExists("/b"))))
          .isEqualTo(Outcome.REFUSED);
      assertThat(coordinator.exists("/a")).isFalse();
    }
  }
}
