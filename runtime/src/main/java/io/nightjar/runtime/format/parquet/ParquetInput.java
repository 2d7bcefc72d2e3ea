package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.DataFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** One task's access to a file, which is opened when the first page is needed. */
final class ParquetInput implements Closeable {
  private final Configuration configuration;
  private final DataFile file;
  private @Nullable FSDataInputStream stream;
  private byte[] scratch = {};

  ParquetInput(Configuration configuration, DataFile file) {
    this.configuration = configuration;
    this.file = file;
  }

  DataFile file() {
    return file;
  }

  void read(long position, byte[] target, int length) throws IOException {
    if (stream == null) {
      stream = DataFiles.open(configuration, file);
    }
    try {
      stream.readFully(position, target, 0, length);
    } catch (EOFException e) {
      throw damaged(e);
    }
  }

  /** Reads into a buffer that all columns share, so the bytes last until the next call. */
  byte[] readBriefly(long position, int length) throws IOException {
    if (scratch.length < length) {
      scratch = new byte[length + (length >> 4)];
    }
    read(position, scratch, length);
    return scratch;
  }

  UserException damaged(Exception cause) {
    return cause instanceof UserException known
        ? known
        : DataFiles.damaged(file, Footer.FORMAT, cause);
  }

  @Override
  public void close() throws IOException {
    if (stream != null) {
      stream.close();
    }
  }
}
