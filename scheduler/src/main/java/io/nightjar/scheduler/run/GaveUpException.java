package io.nightjar.scheduler.run;

import java.io.IOException;

/** A fault of the surroundings that is not to be tried again within this submission. */
final class GaveUpException extends IOException {
  private static final long serialVersionUID = 1L;

  GaveUpException(String message, Throwable cause) {
    super(message, cause);
  }
}
