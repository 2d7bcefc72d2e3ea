package io.nightjar.scheduler.zookeeper;

/**
 * A znode as it was read.
 *
 * @param childVersion rises whenever a child comes or goes
 * @param created ZooKeeper's number for the transaction that made it, which orders all nodes
 * @param session the session that an ephemeral node dies with
 */
public record Node(
    String data, int version, int children, int childVersion, long created, long session) {}
