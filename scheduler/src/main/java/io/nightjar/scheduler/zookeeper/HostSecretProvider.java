package io.nightjar.scheduler.zookeeper;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.ProviderRegistry;
import org.apache.zookeeper.server.auth.ServerAuthenticationProvider;

/**
 * Admits to embedded ZooKeeper those who know its present host's secret. They all get one identity,
 * so the secret can change while the nodes' ACLs stay.
 */
public final class HostSecretProvider extends ServerAuthenticationProvider {
  static final String SCHEME = "nightjar";
  static final Id OWNER = new Id(SCHEME, "owner");

  static void register() {
    String property = ProviderRegistry.AUTHPROVIDER_PROPERTY_PREFIX + SCHEME;
    System.setProperty(property, HostSecretProvider.class.getName());
    ProviderRegistry.addOrUpdateProvider(property);
  }

  @Override
  public KeeperException.Code handleAuthentication(ServerObjs server, byte[] secret) {
    if (server.getZks() instanceof EmbeddedServer embedded && embedded.admits(secret)) {
      server.getCnxn().addAuthInfo(OWNER);
      return KeeperException.Code.OK;
    }
    return KeeperException.Code.AUTHFAILED;
  }

  @Override
  public boolean matches(ServerObjs server, MatchValues values) {
    return values.getId().equals(values.getAclExpr());
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public boolean isAuthenticated() {
    return true;
  }

  @Override
  public boolean isValid(String id) {
    return id.equals(OWNER.getId());
  }
}
