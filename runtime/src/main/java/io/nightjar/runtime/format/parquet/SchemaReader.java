package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * Turns a footer's flat list of schema elements into columns, by the format's rules for old lists
 * too.
 */
final class SchemaReader {
  private static final int MAX_DEPTH = 200;

  private final List<SchemaElement> elements;
  private final JulianDates julian;
  private int next;
  private int chunks;

  private SchemaReader(List<SchemaElement> elements, JulianDates julian) {
    this.julian = julian;
    this.elements = elements;
  }

  static FileColumn read(List<SchemaElement> elements, JulianDates julian) {
    SchemaReader reader = new SchemaReader(elements, julian);
    return reader.struct(elements.get(reader.next++), 0, 0, 0);
  }

  private FileColumn field(int definition, int repetition, int depth) {
    SchemaElement element = elements.get(next++);
    if (element.repetition_type == FieldRepetitionType.REPEATED) {
      return list(element, definition, value(element, definition + 1, repetition + 1, depth));
    }
    boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
    return value(element, optional ? definition + 1 : definition, repetition, depth);
  }

  private FileColumn value(SchemaElement element, int definition, int repetition, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("its columns nest more than " + MAX_DEPTH + " deep");
    }
    if (element.num_children == 0 && element.isSetType()) {
      DataType type = LeafTypes.sqlType(element);
      return new FileColumn(
          element, type, definition, repetition, List.of(), chunks++, julian.covers(element, type));
    }
    boolean wraps =
        element.num_children == 1
            && elements.get(next).repetition_type == FieldRepetitionType.REPEATED;
    if (wraps && isMap(element) && elements.get(next).num_children == 2) {
      FileColumn entry = struct(elements.get(next++), definition + 1, repetition + 1, depth + 1);
      DataType type = DataType.map(entry.children().get(0).type(), entry.children().get(1).type());
      return new FileColumn(element, type, definition, repetition, List.of(entry), -1, false);
    }
    if (wraps && isList(element)) {
      SchemaElement repeated = elements.get(next++);
      boolean isItem =
          repeated.num_children != 1
              || repeated.name.equals("array")
              || repeated.name.equals(element.name + "_tuple");
      return list(
          element,
          definition,
          isItem
              ? value(repeated, definition + 1, repetition + 1, depth + 1)
              : field(definition + 1, repetition + 1, depth + 1));
    }
    return struct(element, definition, repetition, depth);
  }

  private FileColumn struct(SchemaElement element, int definition, int repetition, int depth) {
    List<FileColumn> children = new ArrayList<>();
    for (int i = 0; i < element.num_children; i++) {
      children.add(field(definition, repetition, depth + 1));
    }
    DataType type =
        DataType.struct(
            children.stream().map(child -> new Field(child.name(), child.type())).toList());
    return new FileColumn(element, type, definition, repetition, children, -1, false);
  }

  private static FileColumn list(SchemaElement element, int definition, FileColumn item) {
    return new FileColumn(
        element,
        DataType.array(item.type()),
        definition,
        item.repetition() - 1,
        List.of(item),
        -1,
        false);
  }

  private static boolean isList(SchemaElement element) {
    return element.converted_type == ConvertedType.LIST
        || (element.isSetLogicalType() && element.logicalType.isSetLIST());
  }

  private static boolean isMap(SchemaElement element) {
    return element.converted_type == ConvertedType.MAP
        || element.converted_type == ConvertedType.MAP_KEY_VALUE
        || (element.isSetLogicalType() && element.logicalType.isSetMAP());
  }
}
