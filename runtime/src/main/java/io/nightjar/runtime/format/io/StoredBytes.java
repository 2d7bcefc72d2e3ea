package io.nightjar.runtime.format.io;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, for a library to decode. Libraries report damage as {@link IOException} too, so
 * this remembers whether the file system was at fault.
 */
public final class StoredBytes extends InputStream {
  private final DataFile file;
  private final FSDataInputStream stream;
  private long position;
  private @Nullable IOException fault;

  public StoredBytes(Configuration configuration, DataFile file) throws IOException {
    this.file = file;
    this.stream = DataFiles.open(configuration, file);
  }

  public long position() {
    return position;
  }

  public void seek(long newPosition) throws IOException {
    position = Math.min(newPosition, file.length());
    try {
      stream.seek(position);
    } catch (IOException e) {
      fault = e;
      throw e;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  /** Ends at the length that the statement pinned, even if the file has grown. */
  @Override
  public int read(byte[] target, int start, int length) throws IOException {
    if (length > 0 && available() == 0) {
      return -1;
    }
    try {
      int count = stream.read(target, start, Math.min(length, available()));
      if (count < 0) {
        throw new IOException(file.path() + " became shorter while it was read");
      }
      position += count;
      return count;
    } catch (IOException e) {
      fault = e;
      throw e;
    }
  }

  /** Exact, since gzip goes on to a file's next member only if this is positive. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, file.length() - position);
  }

  /** Throws the file system's fault if there was one, and otherwise blames the file. */
  public UserException blame(String format, Exception failure) throws IOException {
    if (fault != null) {
      throw fault;
    }
    return failure instanceof UserException known
        ? known
        : DataFiles.damaged(file, format, failure);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
