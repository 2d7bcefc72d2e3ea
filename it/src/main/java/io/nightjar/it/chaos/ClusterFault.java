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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
