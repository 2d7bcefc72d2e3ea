package io.nightjar.compiler.bind;

import io.nightjar.catalog.SnapshotByFile;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.JoinHint;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds what stands in a FROM clause. */
final class FromBinder {
  private FromBinder() {}

  static Rows bind(Context context, Relation relation) {
    return bind(context, relation, false);
  }

  /** With {@code fileNames}, a lone table also has the hidden column of {@link FileNames}. */
  private static Rows bind(Context context, Relation relation, boolean fileNames) {
    if (relation instanceof Relation.Named named) {
      return named(context, named, fileNames);
    } else if (relation instanceof Relation.WithFileNames wanted) {
      return bind(context, wanted.input(), true);
    } else if (relation instanceof Relation.Alias alias) {
      Rows input = bind(context, alias.input(), fileNames);
      return FileNames.keep(
          input, input.named(alias.position(), List.of(alias.name()), alias.columns()));
    } else if (relation instanceof Relation.Derived derived) {
      return QueryBinder.rows(context, derived.query())
          .named(derived.position(), List.of(), List.of());
    } else if (relation instanceof Relation.Joined join) {
      return JoinBinder.bind(context, join);
    } else if (relation instanceof Relation.InlineTable table) {
      return InlineTables.bind(context, table);
    } else if (relation instanceof Relation.TableFunction function) {
      return function.name().equals("range")
          ? range(context, function)
          : generate(context, new Rows(Plan.oneRow(), List.of()), function, false);
    } else if (relation instanceof Relation.LateralView view) {
      return lateralView(context, bind(context, view.input(), fileNames), view);
    } else if (relation instanceof Relation.Pivot pivot) {
      return Pivots.pivot(context, bind(context, pivot.input()), pivot);
    } else if (relation instanceof Relation.Unpivot unpivot) {
      return Pivots.unpivot(context, bind(context, unpivot.input()), unpivot);
    } else if (relation instanceof Relation.Hinted hinted) {
      Rows rows = bind(context, hinted.input());
      JoinHint hint = hinted.broadcast() ? JoinHint.BROADCAST : JoinHint.SHUFFLE;
      return rows.withPlan(
          rows.plan().then(rows.plan().columns(), (algebra, input) -> algebra.hint(input, hint)));
    } else if (relation instanceof Relation.SampleFraction sample) {
      return sample(context, sample);
    }
    Relation.SampleRows sample = (Relation.SampleRows) relation;
    Rows rows = bind(context, sample.input());
    return rows.withPlan(
        rows.plan().limit(0, QueryBinder.rowCount(context, "TABLESAMPLE", sample.count())));
  }

  /** A generator applied to each input row. Only its own columns are named in the result. */
  static Rows generate(
      Context context, Rows input, Relation.TableFunction function, boolean outer) {
    Expression.FunctionCall call =
        Expression.FunctionCall.of(function.position(), function.name(), function.arguments());
    if (!Generator.isGenerator(call.name())) {
      throw new SqlException(
          call.position(),
          "Unknown table function `%s`%s"
              .formatted(
                  call.name(),
                  Suggestions.didYouMean(
                      call.name(), Lists.concat(Generator.NAMES, List.of("range")))));
    }
    Generator generator =
        Generator.bind(
            ExpressionBinder.scalar(context, call.name(), input.attributes()), call, outer);
    Operands outputs =
        new Operands(context.symbols(), generator.unnest(context.symbols(), input.plan()));
    List<Attribute> columns =
        Lists.map(
            generator.outputs(),
            output -> Attribute.of(output.name(), outputs.column(output.value())));
    return new Rows(outputs.plan(), columns);
  }

  private static Rows lateralView(Context context, Rows input, Relation.LateralView view) {
    Expression.FunctionCall call = view.generator();
    Relation.TableFunction function =
        new Relation.TableFunction(call.position(), call.name(), call.arguments());
    List<String> qualifier = view.alias() == null ? List.of() : List.of(view.alias());
    Rows generated =
        generate(context, input, function, view.outer())
            .named(view.position(), qualifier, view.columns());
    return new Rows(generated.plan(), Lists.concat(input.attributes(), generated.attributes()));
  }

  private static Rows named(Context context, Relation.Named named, boolean fileNames) {
    List<String> name = named.name();
    String key = Scope.fold(name.get(0));
    if (name.size() == 1 && context.commonTables().containsKey(key)) {
      return copy(
          context,
          context
              .commonTables()
              .getOrDefault(key, Optional.empty())
              .orElseThrow(
                  () -> SqlException.unsupported(named.position(), "A recursive common table")));
    }
    Environment.Entry entry =
        SqlException.at(named.position(), () -> context.environment().relation(name))
            .orElseThrow(() -> unknownTable(context, named));
    return entry instanceof Environment.TableEntry table
        ? CharPadding.read(
            context, named.position(), scan(context, table, fileNames), table.charLengths())
        : view(context, named.position(), (Environment.ViewEntry) entry);
  }

  private static Rows copy(Context context, Rows rows) {
    Plan copy = rows.plan().renamed(context.symbols());
    return new Rows(
        copy,
        Lists.map(
            rows.attributes(),
            column ->
                column.withColumn(copy.columns().get(rows.plan().position(column.column())))));
  }

  private static SqlException unknownTable(Context context, Relation.Named named) {
    List<String> known = new ArrayList<>(context.environment().relationNames(named.name()));
    known.addAll(context.commonTables().keySet());
    return new SqlException(
        named.position(),
        "Unknown table or view `%s`%s"
            .formatted(
                String.join(".", named.name()),
                Suggestions.didYouMean(Lists.last(named.name()), known)));
  }

  private static Rows scan(Context context, Environment.TableEntry table, boolean fileNames) {
    TableSnapshot snapshot = table.snapshot();
    List<Attribute> declared =
        Lists.map(
            Lists.concat(snapshot.storedColumns(), snapshot.partitionColumns()),
            field ->
                new Attribute(
                    table.name(), field.name(), context.symbols().fresh(field.type()), false));
    List<Attribute> columns =
        fileNames ? Lists.concat(declared, List.of(FileNames.column(context))) : declared;
    TableSnapshot read = fileNames ? new SnapshotByFile(snapshot) : snapshot;
    return new Rows(
        Plan.source(Attribute.columns(columns), algebra -> algebra.scan(read)), columns);
  }

  private static Rows view(Context context, Position position, Environment.ViewEntry view) {
    String name = String.join(".", view.name());
    if (context.views().contains(view.name())) {
      throw new SqlException(position, "The view `" + name + "` is defined in terms of itself");
    }
    try {
      return QueryBinder.rows(context.inside(view), view.query())
          .named(position, view.name(), view.columns());
    } catch (SqlException fault) {
      SqlException atUse =
          new SqlException(position, "The view `" + name + "` cannot be used: " + fault.reason());
      atUse.initCause(fault);
      throw atUse;
    }
  }

  private static Rows range(Context context, Relation.TableFunction function) {
    Position position = function.position();
    List<Long> numbers =
        Lists.map(
            function.arguments(),
            ExpressionBinder.scalar(context, "range", List.of())::wholeNumber);
    if (numbers.isEmpty() || numbers.size() > 4) {
      throw new SqlException(position, "Write range(end) or range(start, end[, step[, slices]])");
    }
    long start = numbers.size() == 1 ? 0 : numbers.get(0);
    long end = numbers.get(numbers.size() == 1 ? 0 : 1);
    long step = numbers.size() > 2 ? numbers.get(2) : 1;
    if (step == 0) {
      throw new SqlException(position, "The step of range cannot be 0");
    }
    Expr.Column id = context.symbols().fresh(DataType.BIGINT);
    return new Rows(
        Plan.source(List.of(id), algebra -> algebra.range(start, end, step)),
        List.of(Attribute.of("id", id)));
  }

  private static Rows sample(Context context, Relation.SampleFraction sample) {
    Position position = sample.position();
    if (!(sample.fraction() >= 0 && sample.fraction() <= 1)) {
      throw new SqlException(position, "TABLESAMPLE must take from 0 to 100 percent of the rows");
    }
    Rows rows = bind(context, sample.input());
    List<Expr> seed =
        sample.seed() == null ? List.of() : List.of(Expr.Literal.ofBigint(sample.seed()));
    Expr fraction = new Expr.Literal(sample.fraction(), DataType.DOUBLE);
    Expr drawn = context.call(position, Forms.LESS, context.call(position, "rand", seed), fraction);
    return rows.withPlan(rows.plan().filter(drawn));
  }
}
