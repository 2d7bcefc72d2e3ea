package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/** A {@link DataType} as Calcite sees it: always nullable, and never coerced by Calcite. */
public final class SqlType extends AbstractSqlType {
  private final DataType type;

  private SqlType(DataType type) {
    super(nameOf(type), true, null);
    this.type = type;
    computeDigest();
  }

  public static RelDataType of(DataType type) {
    return new SqlType(type);
  }

  public static DataType typeOf(RexNode expression) {
    return unwrap(expression.getType());
  }

  public static DataType unwrap(RelDataType type) {
    // The only values that Calcite's utilities make themselves are conditions.
    return type instanceof SqlType wrapped ? wrapped.type : DataType.BOOLEAN;
  }

  public static RelDataType row(List<Field> fields) {
    return new RowType(fields);
  }

  /** A relation's columns, in a list that may be changed. */
  public static List<Field> fields(RelNode relation) {
    return new ArrayList<>(((RowType) relation.getRowType()).fields);
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type);
  }

  private static SqlTypeName nameOf(DataType type) {
    return switch (type.kind()) {
      case INT -> SqlTypeName.INTEGER;
      case FLOAT -> SqlTypeName.REAL;
      case STRING -> SqlTypeName.VARCHAR;
      case BINARY -> SqlTypeName.VARBINARY;
      case TIMESTAMP -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
      case TIMESTAMP_NTZ -> SqlTypeName.TIMESTAMP;
      case YEAR_MONTH_INTERVAL -> SqlTypeName.INTERVAL_YEAR_MONTH;
      case DAY_TIME_INTERVAL -> SqlTypeName.INTERVAL_DAY_SECOND;
      case ARRAY, MAP, STRUCT -> SqlTypeName.OTHER;
      default -> SqlTypeName.valueOf(type.kind().name());
    };
  }
}
