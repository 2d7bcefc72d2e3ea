package io.nightjar.runtime.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.TextFormat;
import io.nightjar.runtime.format.text.TextOptions;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** JSON lines: Spark's {@code json} source, and Hive's JsonSerDe. */
public final class JsonFormat extends TextFormat {
  private final JsonFactory syntax;
  private final boolean multiLine;
  private final boolean writesNulls;
  private final boolean isoTimestamps;
  private final boolean primitivesAsString;

  public JsonFormat(Options options) {
    super(options, ".json");
    options.refuse("singleVariantColumn", "timestamp.formats");
    options.refuseUnless(
        "false", "prefersDecimal", "dropFieldIfAllNull", "inferTimestamp", "pretty");
    syntax = JsonSyntax.of(options);
    multiLine = options.flag("multiLine", false);
    writesNulls = !options.flag("ignoreNullFields", true);
    isoTimestamps = options.flag("isoTimestamps", true);
    primitivesAsString = options.flag("primitivesAsString", false);
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(
        "JSON",
        schema,
        type -> type.kind() != DataType.Kind.MAP || !type.keyType().isNested(),
        "give its maps primitive keys");
    if (Schemas.indexOf(Field.names(schema), "_corrupt_record") >= 0) {
      throw new UserException(
          "the column _corrupt_record is not supported; to keep bad lines, read the files as text and use from_json");
    }
  }

  @Override
  public boolean isSplittable(DataFile file) {
    return !multiLine && super.isSplittable(file);
  }

  @Override
  public List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException {
    JsonTypes types = new JsonTypes(primitivesAsString);
    for (DataFile file : files) {
      try (BatchSource rows =
          new JsonRecords(
              configuration, ReadRequest.whole(file, List.of(), session), text, syntax) {
            @Override
            List<Object> readObject(JsonParser parser) throws IOException {
              types.add(parser);
              return List.of();
            }
          }) {
        boolean more = true;
        while (more) {
          more = rows.next() != null;
        }
      }
    }
    return types
        .type()
        .filter(DataType::isNested)
        .orElseThrow(() -> DataFiles.noSchema("JSON"))
        .fields();
  }

  @Override
  protected RecordReader reader(
      Configuration configuration, ReadRequest request, TextOptions options) throws IOException {
    DateTimeOptions dateTimes = DateTimeOptions.of(options.all(), request.session().zone());
    return new JsonRecords(configuration, request, options, syntax) {
      private final JsonDecoder rows =
          new JsonDecoder("", DataType.struct(columns), dateTimes, this::unfit);

      @Override
      List<?> readObject(JsonParser parser) throws IOException {
        return (List<?>) requireNonNull(rows.read(parser));
      }
    };
  }

  @Override
  protected RowEncoder encoder(List<Field> schema, DateTimeOptions dateTimes, OutputBuffer output)
      throws IOException {
    // Readers skip these lines, so rows must not stand there.
    for (int line = 0; line < text.skippedLines(); line++) {
      output.write(text.lineEnd());
    }
    ValuePrinter printer =
        isoTimestamps ? ValuePrinter.iso(dateTimes) : ValuePrinter.patterned(dateTimes);
    return new JsonEncoder(schema, printer, writesNulls, output);
  }
}
