package io.nightjar.devcluster;

import java.util.Locale;

/** The parts of the cluster, in the order in which they start. */
enum Daemon {
  ZOOKEEPER,
  NAMENODE,
  DATANODE,
  RESOURCEMANAGER,
  NODEMANAGER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
