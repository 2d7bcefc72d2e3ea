package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;

/** Connects to servers that somebody else runs. Curator renews an expired session by itself. */
final class EnsembleConnector implements Connector {
  private final CuratorFramework client;

  EnsembleConnector(String address, Duration sessionTimeout, String credentials) {
    client =
        Clients.builder(address, sessionTimeout)
            .authorization("digest", credentials.getBytes(UTF_8))
            .build();
    client.start();
  }

  @Override
  public Optional<CuratorFramework> client() throws InterruptedException {
    return client.blockUntilConnected(1, TimeUnit.SECONDS) ? Optional.of(client) : Optional.empty();
  }

  @Override
  public void close() {
    Clients.closeInBackground(client);
  }
}
