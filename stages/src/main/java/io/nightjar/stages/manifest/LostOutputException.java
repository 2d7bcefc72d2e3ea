package io.nightjar.stages.manifest;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.BlockMissingException;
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

  /**
   * A loss if that is what a failure to read a stage's file means; otherwise the failure itself.
   */
  public static IOException classify(String stageId, String path, IOException failure) {
    String reason;
    if (failure instanceof FileNotFoundException) {
      reason = "is missing";
    } else if (failure instanceof EOFException) {
      reason = "ends early";
    } else if (failure instanceof StreamCorruptedException) {
      reason = String.valueOf(failure.getMessage());
    } else if (failure instanceof ChecksumException || failure instanceof BlockMissingException) {
      reason = "has a block with no sound replica";
    } else {
      return failure;
    }
    return new LostOutputException(stageId, path, reason, failure);
  }

  public String stageId() {
    return stageId;
  }
}
