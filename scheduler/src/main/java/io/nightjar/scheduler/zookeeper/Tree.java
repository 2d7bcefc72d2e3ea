package io.nightjar.scheduler.zookeeper;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;

/**
 * The top of Nightjar's tree, and who may use it.
 *
 * @param sharedWith others who may use the catalog, locks and intents, as {@code scheme:id}
 */
public record Tree(String root, List<String> sharedWith) {
  /** Holds a node for each user, and in it that user's unfinished runs. */
  public static final String RUNS = "/runs";

  /** Holds a node for each database, and in it one for each table: the name of its file. */
  public static final String CATALOG = "/catalog";

  public static final String LOCKS = "/locks";
  public static final String INTENTS = "/intents";

  /** Runs are their creator's alone. */
  List<ACL> acl(String path) {
    List<ACL> acl = new ArrayList<>(ZooDefs.Ids.CREATOR_ALL_ACL);
    if (!path.startsWith(RUNS + "/")) {
      for (String identity : sharedWith) {
        int colon = identity.indexOf(':');
        if (colon < 1) {
          throw new UserException(
              Setting.ZOOKEEPER_SHARED_WITH.key() + " takes identities such as sasl:etl");
        }
        acl.add(
            new ACL(
                ZooDefs.Perms.ALL,
                new Id(identity.substring(0, colon), identity.substring(colon + 1))));
      }
    }
    return acl;
  }
}
