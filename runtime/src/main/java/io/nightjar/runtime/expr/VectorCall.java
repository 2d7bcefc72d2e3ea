package io.nightjar.runtime.expr;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.function.define.Reflection;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a method that computes whole vectors, and may apply lambdas. */
final class VectorCall implements Evaluator {
  private final Method method;
  private final CallSite site;
  private final @Nullable Evaluator[] evaluators;
  private final Arguments.@Nullable LambdaBody[] lambdas;

  VectorCall(Method method, CallSite site, ExprCompiler compiler) {
    this.method = method;
    this.site = site;
    List<Expr> arguments = site.call().arguments();
    evaluators = new Evaluator[arguments.size()];
    lambdas = new Arguments.LambdaBody[arguments.size()];
    for (int i = 0; i < evaluators.length; i++) {
      if (arguments.get(i) instanceof Expr.Lambda lambda) {
        lambdas[i] = compile(lambda);
      } else {
        evaluators[i] = compiler.folded(arguments.get(i));
      }
    }
  }

  /** The body reads a batch of the parameters, followed by the outer columns that it uses. */
  private Arguments.LambdaBody compile(Expr.Lambda lambda) {
    List<Integer> captured = Exprs.columns(lambda).stream().boxed().toList();
    int declared = lambda.parameters().size();
    Expr body = Exprs.remap(lambda.body(), index -> declared + captured.indexOf(index));
    for (int i = 0; i < declared; i++) {
      body = bind(body, lambda.parameters().get(i).id(), i);
    }
    Evaluator evaluator = Evaluators.compile(body, site.session(), site.taskIndex());
    return (outer, parameters) -> {
      List<Vector> columns = new ArrayList<>(Arrays.asList(parameters).subList(0, declared));
      columns.addAll(outer.project(captured).columns());
      return evaluator.evaluate(Batch.of(outer.size(), columns));
    };
  }

  private static Expr bind(Expr expr, int id, int column) {
    if (expr instanceof Expr.Parameter parameter && parameter.id() == id) {
      return new Expr.Column(column, parameter.type());
    }
    boolean hidden =
        expr instanceof Expr.Lambda inner
            && inner.parameters().stream().anyMatch(parameter -> parameter.id() == id);
    return hidden ? expr : Exprs.mapChildren(expr, child -> bind(child, id, column));
  }

  @Override
  public Vector evaluate(Batch batch) {
    @Nullable Vector[] vectors = new Vector[evaluators.length];
    for (int i = 0; i < vectors.length; i++) {
      Evaluator evaluator = evaluators[i];
      vectors[i] = evaluator == null ? null : evaluator.evaluate(batch);
    }
    return (Vector)
        requireNonNull(Reflection.invoke(method, new Arguments(site, batch, vectors, lambdas)));
  }
}
