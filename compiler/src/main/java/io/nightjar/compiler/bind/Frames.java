package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.WindowSpec;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the frames of windows. */
final class Frames {
  private Frames() {}

  /** A frame, and the order that its boundaries are values of. */
  record Framed(List<OrderKey> order, boolean byRows, WindowUse.Edge start, WindowUse.Edge end) {}

  static Framed bind(ExpressionBinder enclosing, WindowSpec spec, List<OrderKey> order) {
    WindowSpec.Frame frame = spec.frame();
    if (frame == null) {
      WindowUse.Edge end = order.isEmpty() ? WindowUse.Edge.UNBOUNDED : WindowUse.Edge.CURRENT;
      return new Framed(order, order.isEmpty(), WindowUse.Edge.UNBOUNDED, end);
    }
    if (frame.start().kind() == WindowSpec.BoundKind.UNBOUNDED_FOLLOWING
        || frame.end().kind() == WindowSpec.BoundKind.UNBOUNDED_PRECEDING) {
      throw new SqlException(spec.position(), "The frame of this window starts after it ends");
    }
    ExpressionBinder binder = enclosing.in(Clause.scalar("A window frame"));
    if (frame.rows()) {
      return new Framed(order, true, byRows(binder, frame.start()), byRows(binder, frame.end()));
    }
    Expr start = boundary(binder, frame.start(), order);
    Expr end = boundary(binder, frame.end(), order);
    if (start == null && end == null) {
      return new Framed(order, false, fixed(frame.start()), fixed(frame.end()));
    }
    // A boundary may need more digits than the key, which is then sorted in the wider type.
    Context context = binder.context();
    Position position = spec.position();
    OrderKey key = order.get(0);
    List<Expr> values = Stream.of(key.value(), start, end).filter(Objects::nonNull).toList();
    DataType type = context.commonType(position, "The frame", Exprs.types(values));
    UnaryOperator<Expr> widen = value -> context.cast(position, value, type);
    return new Framed(
        List.of(key.map(widen)),
        false,
        new WindowUse.Edge(start, fixed(frame.start()).place()).map(widen),
        new WindowUse.Edge(end, fixed(frame.end()).place()).map(widen));
  }

  private static WindowUse.Edge fixed(WindowSpec.Bound bound) {
    return bound.kind() == WindowSpec.BoundKind.CURRENT_ROW
        ? WindowUse.Edge.CURRENT
        : WindowUse.Edge.UNBOUNDED;
  }

  private static WindowUse.Edge byRows(ExpressionBinder binder, WindowSpec.Bound bound) {
    if (bound.offset() == null) {
      return fixed(bound);
    }
    long rows = binder.wholeNumber(bound.offset());
    if (rows != (int) rows) {
      throw new SqlException(
          bound.offset().position(), "The offset of a ROWS frame must fit an INT");
    }
    return new WindowUse.Edge(
        null, new WindowCall.Offset(bound.kind() == WindowSpec.BoundKind.PRECEDING ? -rows : rows));
  }

  private static @Nullable Expr boundary(
      ExpressionBinder binder, WindowSpec.Bound bound, List<OrderKey> order) {
    if (bound.offset() == null) {
      return null;
    }
    Context context = binder.context();
    Position position = bound.offset().position();
    if (order.size() != 1) {
      throw new SqlException(
          position, "A RANGE frame with an offset needs one ORDER BY key, not " + order.size());
    }
    Expr key = order.get(0).value();
    Expr.Literal offset = binder.constant(bound.offset());
    if (offset.value() == null || !canMove(key.type(), offset.type())) {
      throw new SqlException(
          position,
          "A RANGE frame over %s cannot have an offset of %s"
              .formatted(key.type(), offset.value() == null ? "NULL" : offset.type()));
    }
    boolean back = (bound.kind() == WindowSpec.BoundKind.PRECEDING) != order.get(0).descending();
    Expr distance = key.type().isNumeric() ? context.cast(position, offset, key.type()) : offset;
    return context.call(position, back ? "-" : "+", key, context.fold(position, distance));
  }

  private static boolean canMove(DataType key, DataType offset) {
    return switch (key.kind()) {
      case DATE -> offset.isIntegral() || offset.isInterval();
      case TIMESTAMP, TIMESTAMP_NTZ -> offset.isInterval();
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> offset.kind() == key.kind();
      default -> key.isNumeric() && (offset.isNumeric() || offset.kind() == DataType.Kind.STRING);
    };
  }
}
