package io.nightjar.scheduler.publish;

import java.io.IOException;

/** A lock ended with its session. Nothing is wrong: take a new one, and look again. */
public final class LockLostException extends IOException {
  private static final long serialVersionUID = 1L;

  LockLostException() {
    super("A lock ended with its ZooKeeper session");
  }
}
