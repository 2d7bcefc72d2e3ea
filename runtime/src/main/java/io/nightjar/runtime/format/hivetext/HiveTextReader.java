package io.nightjar.runtime.format.hivetext;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.TextOptions;
import io.nightjar.runtime.format.text.ValueParser;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads lines as LazySimpleSerDe does: missing last fields are NULL and surplus ones are ignored.
 */
final class HiveTextReader extends RecordReader {
  private final Delimiters delimiters;
  private final DateTimeOptions dateTimes;
  private final boolean strict;
  private final int[] positions;
  private final Part[] parts;
  private final int lastColumn;
  private final int neededFields;
  private final int[] ends;
  private final OutputBuffer unescaped = new OutputBuffer();

  /** A column or something inside one, with the level of the separator that it splits at. */
  private record Part(
      String column, DataType type, int level, ValueParser parser, List<Part> children) {}

  HiveTextReader(
      Configuration configuration, ReadRequest request, TextOptions options, Delimiters delimiters)
      throws IOException {
    super(configuration, request, options);
    this.delimiters = delimiters;
    this.dateTimes = DateTimeOptions.of(options.all(), request.session().zone());
    this.strict = options.mode() == TextOptions.Mode.FAILFAST;
    this.positions = request.columns().stream().mapToInt(Integer::intValue).toArray();
    this.parts =
        columns.stream().map(column -> plan(column.name(), column.type(), 1)).toArray(Part[]::new);
    this.lastColumn = request.schema().size() - 1;
    this.neededFields = Arrays.stream(positions).max().orElse(-1) + 1;
    this.ends = new int[request.schema().size() + 2 * Long.BYTES];
  }

  private Part plan(String column, DataType type, int level) {
    int childLevel = level + (type.kind() == Kind.MAP ? 2 : 1);
    return new Part(
        column,
        type,
        level,
        new ValueParser(type, dateTimes),
        type.fields().stream()
            .map(field -> plan(column + "." + field.name(), field.type(), childLevel))
            .toList());
  }

  @Override
  protected void readRecord(BatchBuilder batch) throws IOException {
    byte[] data = lines.data();
    int found = split(data, lines.start(), lines.end());
    int separatorLength = delimiters.levels()[0].length;
    for (int index = 0; index < parts.length; index++) {
      int position = positions[index];
      if (position < found) {
        append(
            parts[index],
            data,
            position == 0 ? lines.start() : ends[position - 1] + separatorLength,
            ends[position],
            batch.column(index));
      } else {
        batch.column(index).appendNull();
      }
    }
    batch.endRow();
  }

  /** Finds the ends of at least the fields that are needed, and returns how many. */
  private int split(byte[] data, int start, int end) {
    byte[] separator = delimiters.levels()[0];
    // One pass pays unless most of the line is unwanted. Lines hold no line feed to stop it.
    if (separator.length == 1 && !delimiters.lastTakesRest() && 2 * neededFields > lastColumn) {
      byte special =
          delimiters.escape() == Delimiters.NO_ESCAPE ? (byte) '\n' : (byte) delimiters.escape();
      int found = ByteSearch.splitLine(data, start, end, separator[0], special, ends);
      if (found > 0) {
        return found;
      }
    }
    int found = 0;
    for (int at = start; found < neededFields && at <= end; found++) {
      ends[found] =
          found == lastColumn && delimiters.lastTakesRest()
              ? end
              : delimiters.find(0, data, at, end);
      at = ends[found] + separator.length;
    }
    return found;
  }

  private void append(Part part, byte[] data, int start, int end, VectorBuilder target)
      throws IOException {
    if (start > end || ByteSearch.equals(data, start, end, delimiters.nullText())) {
      target.appendNull();
    } else if (target instanceof ArrayVector.Builder array) {
      if (part.type().kind() == Kind.MAP) {
        appendEntries(part, data, start, end, (StructVector.Builder) array.elements());
      } else if (start < end) {
        for (int at = start; at <= end; ) {
          at = appendItem(part, 0, data, at, end, array.elements());
        }
      }
      array.endArray();
    } else if (target instanceof StructVector.Builder struct) {
      int at = start;
      for (int field = 0; field < part.children().size(); field++) {
        at = appendItem(part, field, data, at, end, struct.fields().get(field));
      }
      struct.endStruct();
    } else if (delimiters.escape() == Delimiters.NO_ESCAPE) {
      appendPrimitive(part, data, start, end, target);
    } else {
      unescape(data, start, end);
      appendPrimitive(part, unescaped.data(), 0, unescaped.size(), target);
    }
  }

  /** Returns where the next item starts. */
  private int appendItem(
      Part parent, int child, byte[] data, int start, int end, VectorBuilder target)
      throws IOException {
    int itemEnd = delimiters.find(parent.level(), data, start, end);
    append(parent.children().get(child), data, start, itemEnd, target);
    return itemEnd + delimiters.levels()[parent.level()].length;
  }

  /** As in Hive, the first of equal keys wins and NULL keys are left out. */
  private void appendEntries(
      Part map, byte[] data, int start, int end, StructVector.Builder entries) throws IOException {
    Set<Object> seen = new HashSet<>();
    VectorBuilder keys = VectorBuilder.create(map.type().keyType(), 4);
    for (int at = start; start < end && at <= end; ) {
      int entryEnd = delimiters.find(map.level(), data, at, end);
      int keyEnd = delimiters.find(map.level() + 1, data, at, entryEnd);
      append(map.children().get(0), data, at, keyEnd, keys);
      Object key = keys.build().get(keys.size() - 1);
      if (key != null && seen.add(key)) {
        entries.fields().get(0).append(key);
        append(
            map.children().get(1),
            data,
            keyEnd + delimiters.levels()[map.level() + 1].length,
            entryEnd,
            entries.fields().get(1));
        entries.endStruct();
      }
      at = entryEnd + delimiters.levels()[map.level()].length;
    }
  }

  private void unescape(byte[] data, int start, int end) {
    unescaped.truncate(0);
    for (int at = start; at < end; at++) {
      int character = data[at];
      if (character == delimiters.escape() && at + 1 < end) {
        character = data[++at];
        if (delimiters.escapesLineBreaks()) {
          character = character == 'n' ? '\n' : character == 'r' ? '\r' : character;
        }
      }
      unescaped.write(character);
    }
  }

  private void appendPrimitive(Part part, byte[] data, int start, int end, VectorBuilder target)
      throws IOException {
    if (target instanceof BytesVector.Builder strings) {
      if (part.type().kind() == Kind.STRING) {
        appendString(part.column(), data, start, end, strings);
      } else {
        strings.append(Bytes.of(decodeBinary(Arrays.copyOfRange(data, start, end))));
      }
    } else if (!part.parser().append(data, start, end, target)) {
      String value = new String(data, start, end - start, UTF_8);
      // Hive drops the fraction of an integer. That loses nothing only if it is zero.
      boolean whole =
          part.type().isIntegral() && value.matches(strict ? "[-+]?\\d+\\.0*" : "[-+]?\\d+\\.\\d*");
      if (!whole || !part.parser().append(data, start, start + value.indexOf('.'), target)) {
        if (!value.isBlank()) {
          unfit(part.column(), part.type(), value);
        }
        target.appendNull();
      }
    }
  }

  /** Hive writes binaries in Base64, and takes other text as it is. */
  private static byte[] decodeBinary(byte[] text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      return text;
    }
  }

  @Override
  protected String advice(String column, DataType type, String value) {
    if (value.strip().equalsIgnoreCase(column)) {
      return "; if this line is a header, set skip.header.line.count";
    }
    if (value.equalsIgnoreCase("null")) {
      return "; if that stands for NULL, declare NULL DEFINED AS " + quote(value);
    }
    Optional<String> separator =
        value.equals(lines.text()) ? otherSeparator(delimiters.levels()[0]) : Optional.empty();
    return separator
        .map(other -> "; the line seems to need FIELDS TERMINATED BY " + other)
        .orElseGet(() -> super.advice(column, type, value));
  }
}
