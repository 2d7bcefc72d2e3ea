package io.nightjar.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Writes and reads local files through the formats. */
public final class TestFiles {
  public static final Configuration CONFIGURATION = new Configuration(false);

  static {
    CONFIGURATION.set("fs.file.impl", RawLocalFileSystem.class.getName());
  }

  private TestFiles() {}

  /** A format, with options given as name, value, name, value. */
  public static FileFormat format(String name, String... options) {
    Map<String, String> map = new HashMap<>();
    for (int at = 0; at < options.length; at += 2) {
      map.put(options[at], options[at + 1]);
    }
    return Formats.of(new FormatSpec(name, map));
  }

  public static DataFile pin(Path path) throws IOException {
    return new DataFile(
        "file:" + path, Files.size(path), Files.getLastModifiedTime(path).toMillis());
  }

  public static DataFile save(Path directory, String suffix, byte[] content) throws IOException {
    return pin(Files.write(Files.createTempFile(directory, "part", suffix), content));
  }

  public static DataFile save(Path directory, String text) throws IOException {
    return save(directory, ".txt", text.getBytes(UTF_8));
  }

  public static byte[] encode(FileFormat format, List<Field> schema, Batch batch)
      throws IOException {
    OutputBuffer bytes = new OutputBuffer();
    try (BatchSink sink = format.create(bytes, schema, Session.DEFAULT)) {
      sink.write(batch);
    }
    return bytes.toArray();
  }

  public static DataFile write(Path directory, FileFormat format, List<Field> schema, Batch batch)
      throws IOException {
    return save(directory, format.fileSuffix(), encode(format, schema, batch));
  }

  public static List<List<Object>> read(FileFormat format, ReadRequest request) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (BatchSource source = format.open(CONFIGURATION, request)) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        rows.addAll(rows(batch));
      }
    }
    return rows;
  }

  public static List<List<Object>> read(FileFormat format, DataFile file, List<Field> schema)
      throws IOException {
    return read(format, ReadRequest.whole(file, schema, Session.DEFAULT));
  }

  /** Reads a file in the ranges between some ascending positions. */
  public static List<List<Object>> readCut(
      FileFormat format, DataFile file, List<Field> schema, long... cuts) throws IOException {
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    List<List<Object>> rows = new ArrayList<>();
    for (int index = 0; index <= cuts.length; index++) {
      long start = index == 0 ? 0 : cuts[index - 1];
      long end = index == cuts.length ? file.length() : cuts[index];
      rows.addAll(
          read(
              format,
              new ReadRequest(file, start, end - start, schema, columns, null, Session.DEFAULT)));
    }
    return rows;
  }

  /** Each row as its values cast to STRING, joined by bars. */
  public static List<String> show(FileFormat format, DataFile file, List<Field> schema)
      throws IOException {
    return read(format, file, schema).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        index ->
                            TextFormatters.format(
                                schema.get(index).type(), row.get(index), ZoneOffset.UTC))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  public static List<List<Object>> rows(Batch batch) {
    return IntStream.range(0, batch.size()).mapToObj(batch::row).toList();
  }

  public static List<Field> infer(FileFormat format, DataFile file) throws IOException {
    return format.inferSchema(CONFIGURATION, List.of(file), Session.DEFAULT);
  }

  /** Columns given as name, type, name, type. */
  public static List<Field> columns(Object... namesAndTypes) {
    return IntStream.range(0, namesAndTypes.length / 2)
        .mapToObj(
            index ->
                new Field(
                    (String) namesAndTypes[2 * index], (DataType) namesAndTypes[2 * index + 1]))
        .toList();
  }
}
