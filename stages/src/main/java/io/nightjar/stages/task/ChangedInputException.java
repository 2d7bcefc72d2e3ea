package io.nightjar.stages.task;

import java.io.IOException;

/** A file that a statement pinned has since been removed or changed. */
final class ChangedInputException extends IOException {
  private static final long serialVersionUID = 1L;

  ChangedInputException(String table, String path, String change) {
    super("the file " + path + " of " + table + " " + change + " while the statement ran");
  }
}
