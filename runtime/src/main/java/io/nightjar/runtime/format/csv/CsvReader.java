package io.nightjar.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.TextOptions;
import io.nightjar.runtime.format.text.ValueParser;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads CSV records, taking columns by the header's names where it has them. */
final class CsvReader extends RecordReader {
  private static final int MISSING = -1;
  private static final int RECORDS_SEARCHED_FOR_HEADER = 10;

  private final CsvDialect dialect;
  private final Configuration configuration;
  private final TextOptions textOptions;
  private final Options options;
  private final ReadRequest request;
  private final CsvFields fields;
  private final CsvRecords records;
  private final ValueParser[] parsers;
  private final boolean[] strings;
  private final byte[] emptyText;
  private final int[] positions;
  private int expectedFields;

  CsvReader(Configuration configuration, ReadRequest request, TextOptions text, CsvDialect dialect)
      throws IOException {
    super(configuration, request, text);
    this.dialect = dialect;
    this.configuration = configuration;
    this.textOptions = text;
    this.options = text.all();
    this.request = request;
    this.fields =
        new CsvFields(
            dialect,
            options.flag("ignoreLeadingWhiteSpace", false),
            options.flag("ignoreTrailingWhiteSpace", false));
    this.records = new CsvRecords(lines, dialect, fields);
    DateTimeOptions dateTimes = DateTimeOptions.of(options, request.session().zone());
    this.parsers =
        columns.stream()
            .map(column -> new ValueParser(column.type(), dateTimes))
            .toArray(ValueParser[]::new);
    this.strings = new boolean[parsers.length];
    for (int index = 0; index < strings.length; index++) {
      strings[index] = columns.get(index).type().kind() == DataType.Kind.STRING;
    }
    this.emptyText = options.text("emptyValue", "").getBytes(UTF_8);
    this.positions = request.columns().stream().mapToInt(Integer::intValue).toArray();
    this.expectedFields = request.schema().size();
  }

  /** The fields of the file's first record, which may be its header; none if it has no record. */
  List<String> firstRecord() throws IOException {
    skipLines(CsvFormat.linesAboveHeader(options));
    List<String> first = nextRecord();
    if (first.size() == 1
        && options.find("sep", "delimiter").isEmpty()
        && fields.forms[0] == CsvFields.BARE
        && dialect.header()
        && otherSeparator(dialect.separator()).isPresent()
        && !Field.names(request.schema()).equals(first)) {
      throw lines.error(
          "the header is the single field " + quote(first.get(0)) + separatorAdvice());
    }
    return first;
  }

  private List<String> nextRecord() throws IOException {
    while (lines.next()) {
      if (records.split()) {
        return fields.texts(lines.data());
      }
    }
    return List.of();
  }

  @Override
  protected void readPreamble() throws IOException {
    if (!dialect.header()) {
      super.readPreamble();
      return;
    }
    List<String> header = firstRecord().stream().map(String::strip).toList();
    if (header.isEmpty() || options.flag("enforceSchema", false)) {
      return;
    }
    expectedFields = header.size();
    List<String> names = Field.names(request.schema());
    int[] found = names.stream().mapToInt(name -> Schemas.indexOf(header, name.strip())).toArray();
    long matches = Arrays.stream(found).filter(position -> position != MISSING).distinct().count();
    if (matches == Math.min(names.size(), header.size())) {
      Arrays.setAll(positions, index -> found[positions[index]]);
    } else if (header.size() < names.size()
        || IntStream.range(0, found.length)
            .anyMatch(index -> found[index] != MISSING && found[index] != index)) {
      throw lines.error(
          "the header %s does not match the columns %s%s; if the header is further down, set skipRows; to take fields in order whatever their names, set enforceSchema = 'true'"
              .formatted(quote(lines.text()), String.join(", ", names), separatorAdvice()));
    } else if (matches == 0 && header.contains("")) {
      refuseTitle(names);
    }
  }

  /** A spreadsheet pads a title with empty fields, so that it looks like a header. */
  private void refuseTitle(List<String> names) throws IOException {
    try (CsvReader ahead = new CsvReader(configuration, request, textOptions, dialect)) {
      ahead.firstRecord();
      for (int record = 0; record < RECORDS_SEARCHED_FOR_HEADER; record++) {
        List<String> candidate = ahead.nextRecord();
        if (names.stream().allMatch(name -> Schemas.indexOf(candidate, name) != MISSING)) {
          throw ahead.lines.error(
              "the header is here, below other text; set skipRows to the number of lines above it");
        }
      }
    }
  }

  @Override
  protected void seekRecord(long position) throws IOException {
    records.seek(position);
  }

  @Override
  protected void readRecord(BatchBuilder batch) throws IOException {
    if (!records.split()) {
      return;
    }
    if (fields.count != expectedFields && !dialect.hive()) {
      checkFieldCount();
    }
    byte[] data = lines.data();
    for (int index = 0; index < positions.length; index++) {
      int field = positions[index];
      VectorBuilder target = batch.column(index);
      if (field == MISSING || field >= fields.count) {
        target.appendNull();
      } else if (fields.forms[field] == CsvFields.ESCAPED) {
        Bytes value = fields.value(data, field);
        append(index, value.data(), value.start(), value.end(), target);
      } else if (fields.starts[field] < fields.ends[field]) {
        append(index, data, fields.starts[field], fields.ends[field], target);
      } else if (strings[index] && (dialect.hive() || fields.forms[field] == CsvFields.QUOTED)) {
        append(index, emptyText, 0, emptyText.length, target);
      } else {
        target.appendNull();
      }
    }
    batch.endRow();
  }

  private void append(int index, byte[] data, int start, int end, VectorBuilder target)
      throws IOException {
    if (!dialect.hive() && ByteSearch.equals(data, start, end, dialect.nullText())) {
      target.appendNull();
    } else if (strings[index]) {
      appendString(columns.get(index).name(), data, start, end, (BytesVector.Builder) target);
    } else if (!parsers[index].append(data, start, end, target)
        && !parsers[index].appendGrouped(data, start, end, target)) {
      if (ByteSearch.skipBlanks(data, start, end) < end) {
        unfit(
            columns.get(index).name(),
            columns.get(index).type(),
            new String(data, start, end - start, UTF_8));
      }
      target.appendNull();
    }
  }

  /** Empty fields past the last column lose nothing. */
  private void checkFieldCount() throws IOException {
    int count = fields.count;
    while (count > expectedFields && fields.starts[count - 1] == fields.ends[count - 1]) {
      count--;
    }
    if (count != expectedFields) {
      String advice =
          count == 1
              ? separatorAdvice()
              : dialect.header() && count > expectedFields
                  ? "; quote fields that hold the separator, or set skipRows if a title stands above the header"
                  : "";
      malformed(
          "%s has %d field%s, not %d%s"
              .formatted(
                  quote(lines.text()), count, count == 1 ? "" : "s", expectedFields, advice));
    }
  }

  private String separatorAdvice() {
    return otherSeparator(dialect.separator())
        .map(
            other ->
                "; if fields end at "
                    + other
                    + ", set "
                    + (dialect.hive() ? "separatorChar" : "sep")
                    + " = "
                    + other)
        .orElse("");
  }

  @Override
  protected String advice(String column, DataType type, String value) {
    if (value.strip().equalsIgnoreCase(column)) {
      return dialect.header()
          ? "; if this line is the header, set skipRows to the number of lines above it"
          : "; if this line is a header, set header = 'true'";
    }
    if (List.of("null", "\\n", "na", "n/a", "#n/a", "none", "-")
        .contains(value.toLowerCase(Locale.ROOT))) {
      return "; if that stands for NULL, set nullValue = " + quote(value);
    }
    return super.advice(column, type, value);
  }
}
