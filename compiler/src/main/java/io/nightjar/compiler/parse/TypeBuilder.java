package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Builds types from their parse trees. */
final class TypeBuilder {
  private static final Map<String, DataType> SIMPLE =
      Map.ofEntries(
          Map.entry("VOID", DataType.NULL),
          Map.entry("BOOLEAN", DataType.BOOLEAN),
          Map.entry("TINYINT", DataType.TINYINT),
          Map.entry("BYTE", DataType.TINYINT),
          Map.entry("SMALLINT", DataType.SMALLINT),
          Map.entry("SHORT", DataType.SMALLINT),
          Map.entry("INT", DataType.INT),
          Map.entry("INTEGER", DataType.INT),
          Map.entry("BIGINT", DataType.BIGINT),
          Map.entry("LONG", DataType.BIGINT),
          Map.entry("FLOAT", DataType.FLOAT),
          Map.entry("REAL", DataType.FLOAT),
          Map.entry("DOUBLE", DataType.DOUBLE),
          Map.entry("STRING", DataType.STRING),
          Map.entry("BINARY", DataType.BINARY),
          Map.entry("DATE", DataType.DATE),
          Map.entry("TIMESTAMP", DataType.TIMESTAMP),
          Map.entry("TIMESTAMP_LTZ", DataType.TIMESTAMP),
          Map.entry("TIMESTAMP_NTZ", DataType.TIMESTAMP_NTZ));
  private static final Set<String> DECIMALS = Set.of("DECIMAL", "DEC", "NUMERIC");
  private static final Set<String> PADDED = Set.of("CHAR", "CHARACTER");
  private static final Set<String> REFUSED =
      Set.of("TIME", "VARIANT", "GEOMETRY", "GEOGRAPHY", "INTERVAL");
  private static final int DEFAULT_PRECISION = 10;

  private final TreeReader reader;

  TypeBuilder(TreeReader reader) {
    this.reader = reader;
  }

  /** The type. CHAR and VARCHAR are STRING. */
  DataType type(SqlParser.DataTypeContext node) {
    return SqlException.at(reader.position(node), () -> build(node));
  }

  DataType struct(List<SqlParser.StructFieldContext> fields) {
    return DataType.struct(
        TreeReader.map(
            fields,
            field -> new Field(TreeReader.word(field.identifier()), type(field.dataType()))));
  }

  /** The length of a CHAR or VARCHAR, and 0 for other types. */
  int length(SqlParser.DataTypeContext node) {
    if (node instanceof SqlParser.SimpleTypeContext simple
        && (isPadded(node) || name(node).equals("VARCHAR"))) {
      int length = simple.NUMBER().size() == 1 ? reader.integer(simple.NUMBER(0).getSymbol()) : 0;
      if (length == 0) {
        throw reader.error(node, name(node) + " needs one length, of 1 or more. STRING needs none");
      }
      return length;
    }
    return 0;
  }

  static boolean isPadded(SqlParser.DataTypeContext node) {
    return PADDED.contains(name(node));
  }

  private DataType build(SqlParser.DataTypeContext node) {
    if (node instanceof SqlParser.IntervalTypeContext interval) {
      List<String> units =
          TreeReader.map(interval.TIME_UNIT(), unit -> unit.getText().toUpperCase(Locale.ROOT));
      return DataType.interval(units.get(0), units.get(units.size() - 1));
    } else if (node instanceof SqlParser.StructTypeContext struct) {
      return struct(struct.structField());
    } else if (node instanceof SqlParser.CollectionTypeContext collection) {
      List<DataType> inner = TreeReader.map(collection.dataType(), this::type);
      if (inner.size() != (collection.MAP() == null ? 1 : 2)) {
        throw new UserException("Write ARRAY<element> or MAP<key, value>");
      }
      return inner.size() == 1
          ? DataType.array(inner.get(0))
          : DataType.map(inner.get(0), inner.get(1));
    }
    return simple((SqlParser.SimpleTypeContext) node);
  }

  private DataType simple(SqlParser.SimpleTypeContext node) {
    String name = name(node);
    List<Integer> sizes = TreeReader.map(node.NUMBER(), size -> reader.integer(size.getSymbol()));
    if (DECIMALS.contains(name)) {
      return DataType.decimal(
          sizes.isEmpty() ? DEFAULT_PRECISION : sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1));
    } else if (length(node) > 0) {
      return DataType.STRING;
    } else if (REFUSED.contains(name)) {
      throw reader.unsupported(node, "The type " + name);
    }
    DataType type = SIMPLE.get(name);
    if (type == null) {
      List<String> known = new ArrayList<>(SIMPLE.keySet());
      known.addAll(List.of("DECIMAL", "CHAR", "VARCHAR"));
      throw new UserException(
          "Unknown type `" + node.getStart().getText() + "`" + Suggestions.didYouMean(name, known));
    } else if (!sizes.isEmpty()) {
      throw reader.unsupported(node, name + " with a size");
    }
    return type;
  }

  private static String name(SqlParser.DataTypeContext node) {
    return node.getStart().getText().toUpperCase(Locale.ROOT);
  }
}
