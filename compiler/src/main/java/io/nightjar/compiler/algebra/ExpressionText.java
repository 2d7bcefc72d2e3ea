package io.nightjar.compiler.algebra;

import com.google.common.base.Ascii;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/** Expressions as a person would write them, for EXPLAIN. */
public final class ExpressionText {
  private static final int MAX_NAME_LENGTH = 48;
  private static final int MAX_LISTED_ARGUMENTS = 8;
  private static final String OMITTED = "...";

  private ExpressionText() {}

  public static String of(RexNode expression, RelNode input) {
    return of(expression, input.getRowType().getFieldNames());
  }

  public static String of(RexNode expression, List<String> names) {
    if (expression instanceof RexInputRef column) {
      return names.get(column.getIndex());
    }
    Expr.Literal literal = Scalars.literal(expression);
    if (literal != null) {
      return of(literal);
    }
    String function = Scalars.function(expression);
    List<RexNode> operands = Scalars.operands(expression);
    boolean infix = isInfix(expression);
    List<String> texts = new ArrayList<>();
    for (RexNode operand :
        infix ? operands : Util.first(operands, Math.min(operands.size(), MAX_LISTED_ARGUMENTS))) {
      boolean nested = infix && isInfix(operand) && !(isLogic(expression) && !isLogic(operand));
      texts.add(nested ? "(" + of(operand, names) + ")" : of(operand, names));
    }
    if (texts.size() < operands.size()) {
      texts.add(OMITTED);
    }
    if (infix) {
      return String.join(" " + function.toUpperCase(Locale.ROOT) + " ", texts);
    }
    return switch (function) {
      case "" -> texts.isEmpty() ? "x" : "x -> " + texts.get(0);
      case Forms.CAST -> "CAST(" + texts.get(0) + " AS " + SqlType.typeOf(expression) + ")";
      case Forms.IN -> texts.get(0) + " IN (" + String.join(", ", Util.skip(texts)) + ")";
      case Forms.CASE -> caseText(texts);
      case Forms.NOT ->
          isInfix(operands.get(0)) ? "NOT (" + texts.get(0) + ")" : "NOT " + texts.get(0);
      case Forms.IS_NULL -> texts.get(0) + " IS NULL";
      case Forms.IS_NOT_NULL -> texts.get(0) + " IS NOT NULL";
      default -> function + "(" + String.join(", ", texts) + ")";
    };
  }

  private static String caseText(List<String> texts) {
    StringBuilder text = new StringBuilder("CASE");
    for (int when = 0; when + 1 < texts.size(); when += 2) {
      text.append(" WHEN ").append(texts.get(when)).append(" THEN ").append(texts.get(when + 1));
    }
    String last = Util.last(texts);
    return text
        + (last.equals("NULL") ? "" : last.equals(OMITTED) ? " " + last : " ELSE " + last)
        + " END";
  }

  /** A call over some columns. */
  public static String call(String function, List<Integer> columns, List<String> names) {
    return function + "(" + list(columns, names) + ")";
  }

  public static String list(List<Integer> columns, List<String> names) {
    return columns.stream().map(names::get).collect(Collectors.joining(", "));
  }

  /** A text cut to the length of a column's name, so that names do not grow with each operator. */
  static String asName(String text) {
    return Ascii.truncate(text, MAX_NAME_LENGTH, "...");
  }

  private static String of(Expr.Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return "NULL";
    }
    return switch (literal.type().kind()) {
      case STRING -> "'" + value + "'";
      case BOOLEAN -> value.equals(1L) ? "TRUE" : "FALSE";
      case DATE -> "DATE '" + LocalDate.ofEpochDay((Long) value) + "'";
      case TIMESTAMP, TIMESTAMP_NTZ ->
          "TIMESTAMP '" + Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS) + "'";
      case DECIMAL ->
          new BigDecimal(new BigInteger(value.toString()), literal.type().scale()).toPlainString();
      default -> value.toString();
    };
  }

  private static boolean isLogic(RexNode expression) {
    return expression.isA(SqlKind.AND) || expression.isA(SqlKind.OR);
  }

  private static boolean isInfix(RexNode expression) {
    String function = Scalars.function(expression);
    return isLogic(expression)
        || function.equals("like")
        || (Scalars.operands(expression).size() == 2
            && !function.isEmpty()
            && "+-*/%=<>&|^".indexOf(function.charAt(0)) >= 0);
  }
}
