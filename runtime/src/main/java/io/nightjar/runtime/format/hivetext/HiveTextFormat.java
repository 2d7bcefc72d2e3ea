package io.nightjar.runtime.format.hivetext;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.TextFormat;
import io.nightjar.runtime.format.text.TextOptions;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Hive's delimited text, {@code STORED AS TEXTFILE}. */
public final class HiveTextFormat extends TextFormat {
  private final Delimiters delimiters;

  public HiveTextFormat(Options options) {
    super(options, "");
    delimiters = Delimiters.of(options);
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(
        "text",
        schema,
        type -> Delimiters.depth(type) < delimiters.levels().length,
        "it nests too deeply, so store it as Parquet");
  }

  @Override
  public List<Field> inferSchema(
      Configuration configuration, List<DataFile> files, Session session) {
    throw new UserException(
        "delimited text does not name its columns; declare them in CREATE TABLE");
  }

  @Override
  protected RecordReader reader(
      Configuration configuration, ReadRequest request, TextOptions options) throws IOException {
    checkSchema(request.schema());
    return new HiveTextReader(configuration, request, options, delimiters);
  }

  @Override
  protected RowEncoder encoder(List<Field> schema, DateTimeOptions dateTimes, OutputBuffer output) {
    // Readers skip these lines, so rows must not stand there.
    for (int line = 0; line < text.skippedLines(); line++) {
      output.write(
          String.join(new String(delimiters.levels()[0], UTF_8), Field.names(schema))
              .replaceAll("\\R", " ")
              .getBytes(UTF_8));
      output.write(text.lineEnd());
    }
    return new HiveTextEncoder(
        schema, delimiters, text.lineEnd(), ValuePrinter.patterned(dateTimes), output);
  }
}
