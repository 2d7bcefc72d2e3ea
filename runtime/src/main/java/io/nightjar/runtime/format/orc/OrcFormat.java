package io.nightjar.runtime.format.orc;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.Filters;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.SampleStatistics;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;

/** ORC, through its own library. */
public final class OrcFormat implements FileFormat {
  static final String NAME = "ORC";

  private final String compression;
  private final boolean mergeSchema;

  public OrcFormat(Options options) {
    String option = options.find("compression").isPresent() ? "compression" : "orc.compress";
    compression =
        options
            .choice(option, "zstd", "zstd", "snappy", "zlib", "lz4", "none", "uncompressed")
            .replace("uncompressed", "none");
    mergeSchema = options.flag("mergeSchema", false);
    options.refuseUnless("false", "orc.force.positional.evolution");
    options.refuse("orc.encrypt");
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(NAME, schema, Schemas::isConcrete, "CAST it to another type");
  }

  @Override
  public List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException {
    return Schemas.infer(
        NAME,
        files,
        mergeSchema,
        file -> {
          try (OrcReader reader =
              new OrcReader(configuration, ReadRequest.whole(file, List.of(), session))) {
            return OrcTypes.toSql(reader.schema()).fields();
          }
        });
  }

  @Override
  public Statistics statistics(
      Configuration configuration, List<DataFile> files, List<Field> schema, Session session)
      throws IOException {
    return SampleStatistics.ofLargest(
        files,
        schema,
        file -> {
          try (OrcReader reader =
              new OrcReader(configuration, ReadRequest.whole(file, schema, session))) {
            return new SampleStatistics.Sample(reader.next(), (double) reader.rowCount());
          }
        });
  }

  @Override
  public boolean isSplittable(DataFile file) {
    return true;
  }

  @Override
  public BatchSource open(Configuration configuration, ReadRequest request) throws IOException {
    return request.file().length() == 0
        ? BatchSource.of(List.of())
        : Filters.apply(request, () -> new OrcReader(configuration, request));
  }

  @Override
  public String fileSuffix() {
    return compression.equals("none") ? ".orc" : "." + compression + ".orc";
  }

  @Override
  public BatchSink create(OutputStream output, List<Field> schema, Session session)
      throws IOException {
    checkSchema(schema);
    return new OrcWriter(
        output, schema, CompressionKind.valueOf(compression.toUpperCase(Locale.ROOT)));
  }
}
