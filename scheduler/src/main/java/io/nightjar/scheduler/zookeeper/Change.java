package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.api.transaction.TransactionOp;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.data.ACL;

/**
 * One part of a ZooKeeper transaction.
 *
 * @param version the version that the node must have, or {@link #ANY_VERSION}
 */
public record Change(Kind kind, String path, String data, int version) {
  public static final int ANY_VERSION = -1;

  /** What happens to the node. */
  public enum Kind {
    CREATE,
    CREATE_EPHEMERAL,
    SET,
    DELETE,
    CHECK
  }

  public static Change create(String path, String data) {
    return new Change(Kind.CREATE, path, data, ANY_VERSION);
  }

  /** Makes a node that dies with the session. */
  public static Change createEphemeral(String path, String data) {
    return new Change(Kind.CREATE_EPHEMERAL, path, data, ANY_VERSION);
  }

  public static Change set(String path, String data) {
    return set(path, data, ANY_VERSION);
  }

  public static Change set(String path, String data, int version) {
    return new Change(Kind.SET, path, data, version);
  }

  public static Change delete(String path) {
    return delete(path, ANY_VERSION);
  }

  public static Change delete(String path, int version) {
    return new Change(Kind.DELETE, path, "", version);
  }

  public static Change requireExists(String path) {
    return new Change(Kind.CHECK, path, "", ANY_VERSION);
  }

  CuratorOp toOperation(TransactionOp builder, String root, List<ACL> acl) throws Exception {
    String node = root + path;
    byte[] bytes = data.getBytes(UTF_8);
    return switch (kind) {
      case CREATE ->
          builder.create().withMode(CreateMode.PERSISTENT).withACL(acl).forPath(node, bytes);
      case CREATE_EPHEMERAL ->
          builder.create().withMode(CreateMode.EPHEMERAL).withACL(acl).forPath(node, bytes);
      case SET -> builder.setData().withVersion(version).forPath(node, bytes);
      case DELETE -> builder.delete().withVersion(version).forPath(node);
      case CHECK -> builder.check().withVersion(version).forPath(node);
    };
  }
}
