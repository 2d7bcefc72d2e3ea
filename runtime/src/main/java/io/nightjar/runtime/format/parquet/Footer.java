package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.format.io.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * A file's metadata. Nobody changes it, so threads share it.
 *
 * @param encodedBytes its size in the file
 */
record Footer(DataFile file, FileColumn root, List<RowGroup> rowGroups, int encodedBytes) {
  static final String FORMAT = "Parquet";

  /** {@code PAR1}, which starts and ends a file. */
  static final int MAGIC = 0x31524150;

  private static final int ENCRYPTED_MAGIC = 0x45524150;
  private static final int TRAILER_BYTES = 2 * Integer.BYTES;

  static Footer read(Configuration configuration, DataFile file) throws IOException {
    if (file.length() < Integer.BYTES + TRAILER_BYTES) {
      throw DataFiles.damaged(file, FORMAT, "it has only " + file.length() + " bytes");
    }
    try (FSDataInputStream input = DataFiles.open(configuration, file)) {
      byte[] trailer = new byte[TRAILER_BYTES];
      input.readFully(file.length() - TRAILER_BYTES, trailer);
      int length = LittleEndian.getInt(trailer, 0);
      int magic = LittleEndian.getInt(trailer, Integer.BYTES);
      if (magic == ENCRYPTED_MAGIC) {
        throw new UserException(file.path() + " is encrypted; encrypted Parquet is not supported");
      }
      if (magic != MAGIC || length <= 0 || length > file.length() - TRAILER_BYTES) {
        throw DataFiles.damaged(file, FORMAT, "it does not end with a Parquet footer");
      }
      byte[] encoded = new byte[length];
      input.readFully(file.length() - TRAILER_BYTES - length, encoded);
      return decode(file, encoded);
    } catch (EOFException e) {
      throw DataFiles.damaged(file, FORMAT, e);
    }
  }

  private static Footer decode(DataFile file, byte[] encoded) {
    try {
      FileMetaData metadata = Util.readFileMetaData(new ByteArrayInputStream(encoded));
      FileColumn root = SchemaReader.read(metadata.schema, JulianDates.of(metadata));
      int leaves = root.leaves().size();
      for (RowGroup group : metadata.row_groups) {
        if (group.columns.size() != leaves
            || group.columns.stream().anyMatch(chunk -> chunk.meta_data == null)) {
          throw new IOException("a row group lacks columns");
        }
      }
      return new Footer(
          file,
          root,
          metadata.row_groups.stream().filter(group -> group.num_rows > 0).toList(),
          encoded.length);
    } catch (IOException | RuntimeException e) {
      throw DataFiles.damaged(file, FORMAT, e);
    }
  }

  /** Where a chunk's first page is. Some writers say 0 for a page that the chunk lacks. */
  static long start(ColumnMetaData chunk) {
    long dictionary = chunk.dictionary_page_offset;
    return dictionary > 0 && dictionary < chunk.data_page_offset
        ? dictionary
        : chunk.data_page_offset;
  }

  /** The row groups whose middle lies in a range of the file. */
  List<RowGroup> rowGroupsIn(long start, long length) {
    List<RowGroup> groups = new ArrayList<>();
    for (RowGroup group : rowGroups) {
      long bytes =
          group.columns.stream().mapToLong(chunk -> chunk.meta_data.total_compressed_size).sum();
      long first = group.columns.isEmpty() ? 0 : start(group.columns.get(0).meta_data);
      long middle = Math.max(0, Math.min(file.length() - 1, first + bytes / 2));
      if (middle >= start && middle - start < length) {
        groups.add(group);
      }
    }
    return groups;
  }
}
