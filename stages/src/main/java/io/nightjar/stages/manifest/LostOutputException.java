package io.nightjar.stages.manifest;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file or manifest of a finished stage is missing or corrupt, so the stage must run again. */
public final class LostOutputException extends IOException {
  private static final long serialVersionUID = 1L;

  private final String stageId;

  public LostOutputException(
      String stageId, String path, String reason, @Nullable Throwable cause) {
    super("the output of stage " + stageId + " is lost: " + path + " " + reason, cause);
    this.stageId = stageId;
  }

  public String stageId() {
    return stageId;
  }
}
