package io.nightjar.scheduler.zookeeper;

/** What became of a transaction. */
public enum Outcome {
  DONE,
  /** One of its conditions did not hold, so none of it took effect. */
  REFUSED,
  /** The connection broke first. It may have taken effect, or may yet. */
  UNKNOWN
}
