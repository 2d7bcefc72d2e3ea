package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.CompressionCodec;

/** Parquet, decoded straight into vectors. Only the metadata structures are parquet-java's. */
public final class ParquetFormat implements FileFormat {
  private static final int MAX_SAMPLED_FOOTERS = 16;

  private final String compression;
  private final boolean mergeSchema;

  public ParquetFormat(Options options) {
    String option = options.find("compression").isPresent() ? "compression" : "parquet.compression";
    compression =
        options.choice(
            option, "snappy", "snappy", "zstd", "gzip", "lz4", "lz4_raw", "none", "uncompressed");
    mergeSchema = options.flag("mergeSchema", false);
    options.refuseUnless("CORRECTED", "datetimeRebaseMode", "int96RebaseMode");
    options.refuseUnless("false", "parquet.column.index.access");
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(Footer.FORMAT, schema, Schemas::isConcrete, "CAST it to another type");
  }

  @Override
  public List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException {
    return Schemas.infer(
        Footer.FORMAT,
        files,
        mergeSchema,
        file -> FooterCache.SHARED.get(configuration, file).root().type().fields());
  }

  @Override
  public Statistics statistics(
      Configuration configuration, List<DataFile> files, List<Field> schema, Session session)
      throws IOException {
    List<DataFile> sample = DataFiles.sample(files, MAX_SAMPLED_FOOTERS);
    List<Footer> footers = new ArrayList<>();
    for (DataFile file : sample) {
      footers.add(FooterCache.SHARED.get(configuration, file));
    }
    return FooterStatistics.estimate(
        configuration,
        footers,
        DataFiles.totalBytes(files) / (double) DataFiles.totalBytes(sample),
        schema);
  }

  @Override
  public boolean isSplittable(DataFile file) {
    return true;
  }

  @Override
  public BatchSource open(Configuration configuration, ReadRequest request) throws IOException {
    // Hive leaves empty files for empty buckets.
    if (request.file().length() == 0) {
      return BatchSource.of(List.of());
    }
    return new ParquetReader(
        configuration, FooterCache.SHARED.get(configuration, request.file()), request);
  }

  @Override
  public String fileSuffix() {
    return switch (codec()) {
      case UNCOMPRESSED -> ".parquet";
      case GZIP -> ".gz.parquet";
      case LZ4_RAW -> ".lz4raw.parquet";
      default -> "." + compression + ".parquet";
    };
  }

  @Override
  public BatchSink create(OutputStream output, List<Field> schema, Session session)
      throws IOException {
    checkSchema(schema);
    return new ParquetWriter(output, schema, codec(), ParquetWriter.ROW_GROUP_ROWS);
  }

  private CompressionCodec codec() {
    return switch (compression) {
      case "none" -> CompressionCodec.UNCOMPRESSED;
      case "lz4" -> CompressionCodec.LZ4_RAW;
      default -> CompressionCodec.valueOf(compression.toUpperCase(Locale.ROOT));
    };
  }
}
