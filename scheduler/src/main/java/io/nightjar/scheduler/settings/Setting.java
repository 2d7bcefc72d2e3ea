package io.nightjar.scheduler.settings;

/** The scheduler's settings and their defaults. {@code conf/nightjar-site.xml} explains each. */
public enum Setting {
  STATE_DIRECTORY("nightjar.state.dir", ""),
  WAREHOUSE_DIRECTORY("nightjar.warehouse.dir", ""),
  CATALOG_DIRECTORY("nightjar.catalog.dir", ""),
  PROTECTED_DIRECTORIES("nightjar.protected.dirs", ""),
  ZOOKEEPER_CONNECT("nightjar.zookeeper.connect", ""),
  ZOOKEEPER_ROOT("nightjar.zookeeper.root", ""),
  ZOOKEEPER_SHARED_WITH("nightjar.zookeeper.shared.with", ""),
  ZOOKEEPER_CONNECT_TIMEOUT("nightjar.zookeeper.connect.timeout", "60s"),
  LEASE_TIMEOUT("nightjar.lease.timeout", "30s"),
  STANDBY_RUNS("nightjar.standby.runs", "4"),
  RETRY_ATTEMPTS("nightjar.retry.attempts", "4"),
  RETRY_BACKOFF("nightjar.retry.backoff", "1s"),
  RETRY_BACKOFF_MAX("nightjar.retry.backoff.max", "60s"),
  STAGE_TIMEOUT("nightjar.stage.timeout", "2h"),
  CLUSTER_THRESHOLD("nightjar.cluster.threshold", "1g"),
  TASK_SLOTS("nightjar.task.slots", ""),
  TASK_MEMORY("nightjar.task.memory", ""),
  BROADCAST_MAX("nightjar.broadcast.max", ""),
  OPTIMIZER("nightjar.optimizer", "on"),
  TRASH_RETENTION("nightjar.trash.retention", "1d"),
  RUN_RETENTION("nightjar.run.retention", "7d");

  private final String key;
  private final String defaultValue;

  Setting(String key, String defaultValue) {
    this.key = key;
    this.defaultValue = defaultValue;
  }

  public String key() {
    return key;
  }

  /** Empty where there is none, or where it is worked out from the surroundings. */
  public String defaultValue() {
    return defaultValue;
  }
}
