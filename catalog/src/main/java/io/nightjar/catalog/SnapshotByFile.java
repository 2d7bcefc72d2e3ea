package io.nightjar.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A table with one more partition column, the URI of the file, so that each file is a slice. */
public final class SnapshotByFile implements TableSnapshot {
  private static final Field FILE = new Field("input_file_name", DataType.STRING);

  private final TableSnapshot table;
  private @Nullable Map<Slice, DataFile> files;

  public SnapshotByFile(TableSnapshot table) {
    this.table = table;
  }

  @Override
  public String name() {
    return table.name();
  }

  @Override
  public FormatSpec format() {
    return table.format();
  }

  @Override
  public List<Field> storedColumns() {
    return table.storedColumns();
  }

  @Override
  public List<Field> partitionColumns() {
    return Stream.concat(table.partitionColumns().stream(), Stream.of(FILE)).toList();
  }

  @Override
  public List<Slice> slices() throws IOException {
    return List.copyOf(listed().keySet());
  }

  @Override
  public List<DataFile> files(Slice slice) throws IOException {
    return List.of(Objects.requireNonNull(listed().get(slice)));
  }

  @Override
  public Statistics statistics(List<DataFile> chosen, Session session) throws IOException {
    return table.statistics(chosen, session);
  }

  @Override
  public Distribution sample(List<DataFile> chosen, int column, Session session)
      throws IOException {
    return table.sample(chosen, column, session);
  }

  @Override
  public Declarations declarations() {
    return table.declarations();
  }

  private synchronized Map<Slice, DataFile> listed() throws IOException {
    if (files == null) {
      Map<Slice, DataFile> found = new LinkedHashMap<>();
      for (Slice partition : table.slices()) {
        for (DataFile file : table.files(partition)) {
          List<@Nullable Object> values = new ArrayList<>(partition.values());
          values.add(Bytes.of(uri(file).getBytes(UTF_8)));
          found.put(new Slice(values, partition.location()), file);
        }
      }
      files = found;
    }
    return files;
  }

  /** Spelled as by Spark, with two slashes even where there is no host. */
  private static String uri(DataFile file) throws IOException {
    URI uri = new Path(file.path()).toUri();
    String authority = Objects.requireNonNullElse(uri.getAuthority(), "");
    try {
      return new URI(uri.getScheme(), authority, uri.getPath(), null, null).toString();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
