package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement.PartitionValue;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@code PARTITION (...)} clause, checked against its table. */
final class PartitionSpec {
  private final TableDefinition table;
  private final Session session;
  private final Position position;
  private final List<Condition> conditions;

  private record Condition(int column, String operator, Expr.Literal value) {
    boolean holds(@Nullable Object actual) {
      if (actual == null || value.value() == null) {
        return operator.equals(Forms.EQUAL) && Objects.equals(actual, value.value());
      }
      int order = ValueOrder.compareBoxed(actual, value.value());
      return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }
  }

  private PartitionSpec(
      TableDefinition table, Session session, Position position, List<Condition> conditions) {
    this.table = table;
    this.session = session;
    this.position = position;
    this.conditions = conditions;
  }

  /** A clause that gives values for some of the partition columns. It may be absent. */
  static PartitionSpec of(
      StatementContext context,
      TableDefinition table,
      List<PartitionValue> values,
      Position position) {
    Columns.requireDistinct(values.stream().map(PartitionValue::column).toList(), position);
    return read(context, table, values, position, Set.of(Forms.EQUAL));
  }

  /** A clause that picks partitions, also with comparisons such as {@code day < '2026-03-01'}. */
  static PartitionSpec filter(
      StatementContext context,
      TableDefinition table,
      List<PartitionValue> values,
      Position position) {
    for (PartitionValue value : values) {
      if (value.value() == null) {
        throw new SqlException(value.position(), "Give a value for `" + value.column() + "`");
      }
    }
    return read(
        context,
        table,
        values,
        position,
        Set.of(
            Forms.EQUAL,
            Forms.NOT_EQUAL,
            Forms.LESS,
            Forms.LESS_OR_EQUAL,
            Forms.GREATER,
            Forms.GREATER_OR_EQUAL));
  }

  private static PartitionSpec read(
      StatementContext context,
      TableDefinition table,
      List<PartitionValue> values,
      Position position,
      Set<String> operators) {
    List<Condition> conditions = new ArrayList<>();
    for (PartitionValue value : values) {
      requirePartitioned(table, value.position());
      int column =
          Columns.require(
              Columns.names(table.partitionColumns()),
              value.column(),
              "partition column",
              value.position());
      if (!operators.contains(value.operator())) {
        throw new SqlException(value.position(), "Write " + value.column() + " = value");
      } else if (value.value() != null) {
        ColumnDefinition definition = table.partitionColumns().get(column);
        boolean nullPartition =
            value.value() instanceof Expression.Constant constant
                && constant.value().equals(Expr.Literal.ofString(PartitionPaths.DEFAULT_PARTITION));
        Expr.Literal literal =
            nullPartition
                ? new Expr.Literal(null, definition.type())
                : context.constant(value.value(), definition.type());
        if (Bytes.EMPTY.equals(literal.value())) {
          throw new SqlException(
              value.position(),
              "The value of the partition column `" + value.column() + "` is empty");
        }
        conditions.add(
            new Condition(
                column,
                value.operator(),
                SqlException.at(
                    value.position(),
                    () ->
                        Evaluators.fold(
                            StoreAssignment.constrained(literal, definition, context.session()),
                            context.session()))));
      }
    }
    return new PartitionSpec(
        table,
        context.session(),
        values.isEmpty() ? position : values.get(0).position(),
        conditions);
  }

  static void requirePartitioned(TableDefinition table, Position position) {
    if (table.partitionColumns().isEmpty()) {
      throw new SqlException(position, "The table " + table.key() + " has no partition columns");
    }
  }

  /** The value that is given for a partition column. */
  Optional<Expr.Literal> value(int column) {
    return conditions.stream()
        .filter(condition -> condition.column() == column)
        .findFirst()
        .map(Condition::value);
  }

  /** Whether it names one partition. */
  boolean isComplete() {
    return !conditions.isEmpty() && conditions.size() == table.partitionColumns().size();
  }

  /** The name of the one partition, which need not exist. */
  String name() {
    if (!isComplete()) {
      throw new SqlException(
          position,
          "Give a value for every partition column of "
              + table.key()
              + ": "
              + String.join(", ", Columns.names(table.partitionColumns())));
    }
    return leadingName();
  }

  /** How the names of its partitions start. */
  String leadingName() {
    List<@Nullable Object> values = new ArrayList<>();
    while (value(values.size()).isPresent()) {
      values.add(value(values.size()).orElseThrow().value());
    }
    return PartitionPaths.format(
        ColumnDefinition.fields(table.partitionColumns()).subList(0, values.size()),
        values,
        session);
  }

  /** The names of the table's partitions that it describes. */
  List<String> matches() {
    return table.partitions().keySet().stream()
        .filter(
            name -> {
              List<@Nullable Object> values = table.partitionValues(name, session);
              return conditions.stream()
                  .allMatch(condition -> condition.holds(values.get(condition.column())));
            })
        .toList();
  }

  SqlException noMatch() {
    return new SqlException(position, "The table " + table.key() + " has no such partition");
  }
}
