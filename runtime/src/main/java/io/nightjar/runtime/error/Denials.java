package io.nightjar.runtime.error;

import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.security.AccessControlException;

/** Tells a missing permission, which no retry can cure, from other failures to read. */
public final class Denials {
  private static final String DENIED = "Permission denied";

  private Denials() {}

  /** Throws a {@link UserException} if that is what the failure is. */
  public static void refuseIfDenied(Exception failure) {
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    if (failure instanceof AccessDeniedException denied) {
      throw refusal(denied.getFile(), failure);
    } else if (failure instanceof FileNotFoundException && reason.contains("(" + DENIED + ")")) {
      throw refusal(reason.replace(" (" + DENIED + ")", ""), failure);
    } else if (failure instanceof AccessControlException && reason.startsWith(DENIED)) {
      // The same class stands for a ticket that has expired, which a retry may renew.
      throw refusal("a file (" + reason + ")", failure);
    }
  }

  private static UserException refusal(String what, Exception cause) {
    return new UserException("You have no permission to read " + what, cause);
  }
}
