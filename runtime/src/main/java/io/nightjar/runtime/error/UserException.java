package io.nightjar.runtime.error;

/**
 * The statement or its data is wrong, so running it again unchanged will not help.
 *
 * <p>The message is shown as it is, with no stack trace: it says what is wrong, where, and what to
 * do. Faults of the surroundings are {@link java.io.IOException}s; anything else is a bug.
 */
public class UserException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UserException(String message) {
    super(message);
  }

  public UserException(String message, Throwable cause) {
    super(message, cause);
  }
}
