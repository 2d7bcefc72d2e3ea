package io.nightjar.compiler.algebra;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Folds constants with the runtime's own code and tidies logic.
 *
 * <p>Unlike Calcite's simplifier it keeps conditions in the order written, because under ANSI rules
 * an earlier one often guards a later one that could fail.
 */
public final class Simplifier {
  private static final Map<String, String> OPPOSITES =
      Map.of(
          Forms.EQUAL,
          Forms.NOT_EQUAL,
          Forms.NOT_EQUAL,
          Forms.EQUAL,
          Forms.LESS,
          Forms.GREATER_OR_EQUAL,
          Forms.GREATER_OR_EQUAL,
          Forms.LESS,
          Forms.GREATER,
          Forms.LESS_OR_EQUAL,
          Forms.LESS_OR_EQUAL,
          Forms.GREATER,
          Forms.IS_NULL,
          Forms.IS_NOT_NULL,
          Forms.IS_NOT_NULL,
          Forms.IS_NULL);

  private final Session session;

  Simplifier(Session session) {
    this.session = session;
  }

  public RexNode simplify(RexNode expression) {
    if (!(expression instanceof RexCall original) || Scalars.literal(expression) != null) {
      return expression;
    }
    List<RexNode> operands = original.getOperands().stream().map(this::simplify).toList();
    return switch (Scalars.function(original)) {
      case Forms.AND -> operands.contains(Scalars.FALSE) ? Scalars.FALSE : Scalars.and(operands);
      case Forms.OR -> operands.contains(Scalars.TRUE) ? Scalars.TRUE : Scalars.or(operands);
      case Forms.NOT -> negate(operands.get(0));
      case Forms.CASE -> dropDecidedBranches(original, operands);
      default -> fold(original.clone(original.getType(), operands));
    };
  }

  private RexNode negate(RexNode condition) {
    String function = Scalars.function(condition);
    List<RexNode> operands = Scalars.operands(condition);
    String opposite = OPPOSITES.get(function);
    if (opposite != null) {
      return Scalars.call(opposite, DataType.BOOLEAN, operands);
    }
    return switch (function) {
      case Forms.NOT -> operands.get(0);
      case Forms.AND -> Scalars.or(operands.stream().map(this::negate).toList());
      case Forms.OR -> Scalars.and(operands.stream().map(this::negate).toList());
      default -> fold(Scalars.condition(Forms.NOT, condition));
    };
  }

  private static RexNode dropDecidedBranches(RexCall original, List<RexNode> operands) {
    List<RexNode> kept = new ArrayList<>();
    RexNode otherwise = operands.get(operands.size() - 1);
    for (int at = 0; at + 1 < operands.size(); at += 2) {
      if (operands.get(at).equals(Scalars.TRUE)) {
        otherwise = operands.get(at + 1);
        break;
      }
      if (Scalars.literal(operands.get(at)) == null) {
        kept.addAll(operands.subList(at, at + 2));
      }
    }
    kept.add(otherwise);
    return kept.size() == 1 ? otherwise : original.clone(original.getType(), kept);
  }

  private RexNode fold(RexNode call) {
    if (Scalars.isLambdaPart(call)
        || Placeholders.isPlaceholder(call)
        || !Scalars.operands(call).stream().allMatch(operand -> Scalars.literal(operand) != null)
        || !RexUtil.isDeterministic(call)) {
      return call;
    }
    try {
      return Scalars.constant(Evaluators.fold(Scalars.toExpr(call), session));
    } catch (UserException failsOnlyIfARowReachesIt) {
      return call;
    }
  }
}
