package io.nightjar.runtime.format.io;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** What every format does with the files that it is given. */
public final class DataFiles {
  private DataFiles() {}

  public static FSDataInputStream open(Configuration configuration, DataFile file)
      throws IOException {
    Path path = new Path(file.path());
    return path.getFileSystem(configuration).open(path);
  }

  /** At most {@code limit} files that are not empty, evenly spread and starting with the first. */
  public static List<DataFile> sample(List<DataFile> files, int limit) {
    List<DataFile> filled = files.stream().filter(file -> file.length() > 0).toList();
    int count = Math.min(limit, filled.size());
    List<DataFile> sample = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      sample.add(filled.get((int) ((long) i * filled.size() / count)));
    }
    return sample;
  }

  public static long totalBytes(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::length).sum();
  }

  public static UserException damaged(DataFile file, String format, Exception cause) {
    return new UserException(
        damage(
            file,
            format,
            String.valueOf(cause.getMessage() == null ? "it ends early" : cause.getMessage())),
        cause);
  }

  public static UserException damaged(DataFile file, String format, String detail) {
    return new UserException(damage(file, format, detail));
  }

  private static String damage(DataFile file, String format, String detail) {
    return "%s is damaged, cut short or not a %s file (%s); replace it or move it away"
        .formatted(file.path(), format, detail);
  }

  public static UserException noSchema(String format) {
    return new UserException(
        "cannot infer columns: there is no "
            + format
            + " data at this path; declare them in CREATE TABLE");
  }
}
