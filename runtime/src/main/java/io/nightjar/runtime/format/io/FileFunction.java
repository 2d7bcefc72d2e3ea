package io.nightjar.runtime.format.io;

import io.nightjar.runtime.format.DataFile;
import java.io.IOException;

/** Learns something by reading a file. */
public interface FileFunction<T> {
  T apply(DataFile file) throws IOException;
}
