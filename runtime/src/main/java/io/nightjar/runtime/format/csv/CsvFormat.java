package io.nightjar.runtime.format.csv;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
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
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.BytesVector;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Spark's {@code csv} source, and Hive's OpenCSVSerde. */
public final class CsvFormat extends TextFormat {
  private final CsvDialect dialect;
  private final CsvEncoder.Style style;
  private final boolean infersTypes;

  private CsvFormat(Options options, CsvDialect dialect) {
    super(options, ".csv");
    this.dialect = dialect;
    this.infersTypes = options.flag("inferSchema", false);
    this.style =
        new CsvEncoder.Style(
            options.flag("quoteAll", dialect.hive()),
            options.flag("ignoreLeadingWhiteSpace", !dialect.hive()),
            options.flag("ignoreTrailingWhiteSpace", !dialect.hive()),
            options.find("emptyValue"));
  }

  public static FileFormat spark(Options options) {
    return new CsvFormat(options, CsvDialect.spark(options));
  }

  public static FileFormat openCsv(Options options) {
    return new CsvFormat(options, CsvDialect.openCsv(options));
  }

  @Override
  public void checkSchema(List<Field> schema) {
    Schemas.check(
        "CSV", schema, type -> !type.isNested(), "turn it into text with to_json, or use Parquet");
  }

  @Override
  public List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException {
    for (DataFile file : files) {
      List<String> first;
      try (CsvReader reader =
          new CsvReader(
              configuration, ReadRequest.whole(file, List.of(), session), text, dialect)) {
        first = reader.firstRecord();
      }
      if (!first.isEmpty()) {
        List<Field> strings =
            IntStream.range(0, first.size())
                .mapToObj(index -> new Field(name(first, index), DataType.STRING))
                .toList();
        return infersTypes ? inferTypes(configuration, files, strings, session) : strings;
      }
    }
    throw DataFiles.noSchema("CSV");
  }

  private String name(List<String> header, int index) {
    String name = header.get(index);
    if (!dialect.header() || name.isEmpty()) {
      return "_c" + index;
    }
    return header.stream().filter(name::equalsIgnoreCase).count() > 1 ? name + index : name;
  }

  private List<Field> inferTypes(
      Configuration configuration, List<DataFile> files, List<Field> strings, Session session)
      throws IOException {
    DateTimeOptions dateTimes = DateTimeOptions.of(text.all(), session.zone());
    List<CsvTypeGuess> guesses =
        strings.stream()
            .map(column -> new CsvTypeGuess(dateTimes, text.all().flag("preferDate", true)))
            .toList();
    for (DataFile file : files) {
      try (BatchSource rows = open(configuration, ReadRequest.whole(file, strings, session))) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          for (int index = 0; index < guesses.size(); index++) {
            guesses.get(index).add((BytesVector) batch.column(index));
          }
        }
      }
    }
    return IntStream.range(0, strings.size())
        .mapToObj(index -> new Field(strings.get(index).name(), guesses.get(index).type()))
        .toList();
  }

  @Override
  protected RecordReader reader(
      Configuration configuration, ReadRequest request, TextOptions options) throws IOException {
    checkSchema(request.schema());
    return new CsvReader(configuration, request, options, dialect);
  }

  @Override
  protected RowEncoder encoder(List<Field> schema, DateTimeOptions dateTimes, OutputBuffer output) {
    CsvEncoder encoder =
        new CsvEncoder(
            schema,
            dialect,
            style,
            text.lineEnd(),
            dialect.hive() ? ValuePrinter.patterned(dateTimes) : ValuePrinter.iso(dateTimes),
            output);
    // Readers skip these lines, so rows must not stand there.
    int headerLines = dialect.header() ? linesAboveHeader(text.all()) + 1 : text.skippedLines();
    for (int line = 0; line < headerLines; line++) {
      encoder.writeHeader(Field.names(schema));
      output.write(text.lineEnd());
    }
    return encoder;
  }

  /** The header itself counts among the lines that Hive's property skips. */
  static int linesAboveHeader(Options options) {
    return options.count("skipRows", 0)
        + Math.max(0, options.count("skip.header.line.count", 0) - 1);
  }
}
