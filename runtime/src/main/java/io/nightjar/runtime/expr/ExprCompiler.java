package io.nightjar.runtime.expr;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.function.cast.CastKernels;
import io.nightjar.runtime.function.define.Definition;
import io.nightjar.runtime.function.define.Overload;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.Kernel;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.function.kernel.RowKernel;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns expressions over one input into evaluators. Equal subexpressions share one. */
final class ExprCompiler {
  private final Session session;
  private final int taskIndex;
  private final boolean usesDictionaries;
  private final Map<Expr, Evaluator> compiled = new HashMap<>();

  ExprCompiler(Session session, int taskIndex) {
    this(session, taskIndex, true);
  }

  private ExprCompiler(Session session, int taskIndex, boolean usesDictionaries) {
    this.session = session;
    this.taskIndex = taskIndex;
    this.usesDictionaries = usesDictionaries;
  }

  Evaluator value(Expr expr) {
    return folded(foldConstants(expr));
  }

  Condition condition(Expr expr) {
    return foldedCondition(foldConstants(expr));
  }

  private Expr foldConstants(Expr expr) {
    return Exprs.transform(
        expr,
        part ->
            part instanceof Expr.Call && hasOnlyLiterals(part) && Exprs.isConstant(part)
                ? Evaluators.foldIfValid(part, session)
                : part);
  }

  private static boolean hasOnlyLiterals(Expr call) {
    for (Expr argument : Exprs.children(call)) {
      if (!(argument instanceof Literal || argument instanceof Expr.Lambda)) {
        return false;
      }
    }
    return true;
  }

  /** Compiles an expression whose constants are folded. */
  Evaluator folded(Expr expr) {
    if (!(expr instanceof Expr.Call) || !Exprs.isDeterministic(expr)) {
      return build(expr);
    }
    Evaluator evaluator = compiled.get(expr);
    if (evaluator == null) {
      DictionaryShortcut shortcut = shortcut(expr);
      evaluator = new Remembered(shortcut == null ? build(expr) : shortcut);
      compiled.put(expr, evaluator);
    }
    return evaluator;
  }

  Condition foldedCondition(Expr expr) {
    DictionaryShortcut shortcut = shortcut(expr);
    return shortcut == null ? Conditions.compile(expr, this) : shortcut;
  }

  /** The shortcut for an expression that depends on one string column alone. */
  private @Nullable DictionaryShortcut shortcut(Expr expr) {
    if (!usesDictionaries
        || Exprs.isCall(expr, Forms.IS_NULL)
        || Exprs.isCall(expr, Forms.IS_NOT_NULL)
        || Exprs.anyMatch(
            expr, part -> part instanceof Expr.Column && part.type().storage() != Storage.BYTES)) {
      return null;
    }
    BitSet columns = Exprs.columns(expr);
    if (columns.cardinality() != 1 || !Exprs.isDeterministic(expr)) {
      return null;
    }
    return new DictionaryShortcut(
        columns.nextSetBit(0),
        Exprs.remap(expr, index -> 0),
        new ExprCompiler(session, taskIndex, false));
  }

  /** Compiles the top of an expression as it is. */
  Evaluator build(Expr expr) {
    if (expr instanceof Expr.Column column) {
      return batch -> batch.column(column.index());
    }
    if (expr instanceof Literal literal) {
      return new Constant(literal);
    }
    Expr.Call call = (Expr.Call) expr;
    return switch (call.function()) {
      case Forms.AND, Forms.OR -> new Connective(call, this);
      case Forms.CASE -> Choices.caseWhen(call, this);
      case Forms.COALESCE -> Choices.coalesce(call, this);
      case Forms.FIELD -> field(call);
      case Forms.CAST, Casts.TRY_CAST, Casts.STORE, Casts.LEGACY -> cast(call);
      default -> Conditions.isBuiltIn(call) ? Conditions.asValue(call, this) : function(call);
    };
  }

  /** The argument of a kernel that takes a literal as a single row. */
  Evaluator operand(Expr expr) {
    if (expr instanceof Literal literal) {
      Vector single = Vector.repeat(literal.type(), literal.value(), 1);
      return batch -> single;
    }
    return folded(expr);
  }

  private Evaluator field(Expr.Call call) {
    Evaluator source = folded(call.arguments().get(0));
    int position = ((Long) requireNonNull(((Literal) call.arguments().get(1)).value())).intValue();
    return batch -> {
      StructVector structs = (StructVector) source.evaluate(batch);
      return Nulls.add(structs.fields().get(position), structs.nulls());
    };
  }

  private Evaluator cast(Expr.Call call) {
    Expr argument = call.arguments().get(0);
    return apply(
        CastKernels.of(call.function(), argument.type(), call.type(), session), folded(argument));
  }

  private Evaluator function(Expr.Call call) {
    Definition definition = Functions.definition(call.function());
    Overload overload = definition.implementation(call);
    CallSite site = new CallSite(call, session, taskIndex, definition.lenientName());
    if (overload.method().getReturnType() == Vector.class) {
      return new VectorCall(overload.method(), site, this);
    }
    BitSet takesNull = new BitSet();
    Evaluator[] arguments = new Evaluator[call.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = operand(call.arguments().get(i));
      takesNull.set(i, overload.signature().parameter(i).takesNull());
    }
    return apply(new RowKernel(overload.method(), site, takesNull), arguments);
  }

  private static Evaluator apply(Kernel kernel, Evaluator... arguments) {
    return batch -> kernel.apply(evaluateAll(arguments, batch), batch.size());
  }

  static Vector[] evaluateAll(Evaluator[] evaluators, Batch batch) {
    Vector[] vectors = new Vector[evaluators.length];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = evaluators[i].evaluate(batch);
    }
    return vectors;
  }

  /** A literal, repeated. */
  private static final class Constant implements Evaluator {
    private final Vector single;
    private Vector repeated;

    Constant(Literal literal) {
      single = Vector.repeat(literal.type(), literal.value(), 1);
      repeated = single;
    }

    @Override
    public Vector evaluate(Batch batch) {
      if (repeated.size() != batch.size()) {
        repeated = single.take(new int[batch.size()], batch.size());
      }
      return repeated;
    }
  }

  /** Keeps the latest result, so that a shared subexpression is computed once for a batch. */
  private static final class Remembered implements Evaluator {
    private final Evaluator source;
    private @Nullable Batch latest;
    private @Nullable Vector result;

    Remembered(Evaluator source) {
      this.source = source;
    }

    @Override
    public Vector evaluate(Batch batch) {
      if (batch != latest || result == null) {
        result = source.evaluate(batch);
        latest = batch;
      }
      return result;
    }
  }
}
