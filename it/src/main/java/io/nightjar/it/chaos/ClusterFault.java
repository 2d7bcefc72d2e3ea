package io.nightjar.it.chaos;

import java.util.Locale;

/** What can be done to a run on a cluster. */
enum ClusterFault {
  PAUSED_OWNER,
  ZOOKEEPER,
  NAMENODE,
  MASTER,
  NODEMANAGER,
  DATANODE,
  CORRUPT_EXCHANGE,
  FULL_DISK;

  /**
   * Whether the YARN job must come through, with a second master if need be. It need not when a
   * node dies: that master counts on maps whose output is gone, and its reducers may give up.
   */
  boolean sparesJob() {
    return this == PAUSED_OWNER || this == ZOOKEEPER || this == MASTER;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
