package io.nightjar.runtime.format.avro;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.Filters;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.SampleStatistics;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.conf.Configuration;

/** Avro container files. */
public final class AvroFormat implements FileFormat {
  static final String NAME = "Avro";

  private final Options options;
  private final String compression;

  public AvroFormat(Options options) {
    this.options = options;
    String option = options.find("compression").isPresent() ? "compression" : "avro.output.codec";
    compression =
        options.choice(
            option, "snappy", "snappy", "deflate", "bzip2", "zstandard", "uncompressed", "none");
    options.refuse("avro.schema.url", "avroSchemaUrl", "recursiveFieldMaxDepth");
    options.refuseUnless("false", "positionalFieldMatching", "enableStableIdentifiersForUnionType");
    options.refuseUnless("CORRECTED", "datetimeRebaseMode");
    declaredSchema();
  }

  /** The record that an option spells out, if one does. */
  private Optional<Schema> declaredSchema() {
    Optional<Schema> declared;
    try {
      declared =
          options
              .find("avroSchema", "avro.schema.literal")
              .map(json -> new Schema.Parser().parse(json));
    } catch (RuntimeException e) {
      throw new UserException(
          "the Avro schema in the table's options is not valid: " + e.getMessage(), e);
    }
    if (declared.isPresent() && declared.get().getType() != Schema.Type.RECORD) {
      throw new UserException("the Avro schema in the table's options must be a record");
    }
    return declared;
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(
        NAME,
        schema,
        type -> type.kind() != DataType.Kind.MAP || type.keyType().equals(DataType.STRING),
        "CAST the keys of its maps to STRING");
  }

  @Override
  public List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException {
    Optional<Schema> declared = declaredSchema();
    if (declared.isPresent()) {
      return AvroTypes.toSql(declared.get()).fields();
    }
    return Schemas.infer(
        NAME,
        files,
        false,
        file -> {
          try (AvroReader reader =
              reader(configuration, ReadRequest.whole(file, List.of(), session))) {
            return AvroTypes.toSql(reader.schema()).fields();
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
          try (AvroReader reader =
              reader(configuration, ReadRequest.whole(file, schema, session))) {
            return new SampleStatistics.Sample(reader.next(), reader.estimateRows());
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
        : Filters.apply(request, () -> reader(configuration, request));
  }

  private AvroReader reader(Configuration configuration, ReadRequest request) throws IOException {
    return new AvroReader(configuration, request, declaredSchema());
  }

  @Override
  public String fileSuffix() {
    return ".avro";
  }

  @Override
  public BatchSink create(OutputStream output, List<Field> schema, Session session)
      throws IOException {
    checkSchema(schema);
    Optional<Schema> declared = declaredSchema();
    Schema record =
        AvroTypes.record(
            declared.map(Schema::getName).orElse(options.text("recordName", "topLevelRecord")),
            declared
                .map(Schema::getNamespace)
                .or(() -> options.find("recordNamespace"))
                .orElse(null),
            schema);
    boolean uncompressed = compression.equals("none") || compression.equals("uncompressed");
    return new AvroWriter(
        output,
        schema,
        record,
        uncompressed ? CodecFactory.nullCodec() : CodecFactory.fromString(compression));
  }
}
