package io.nightjar.runtime.expr;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes an expression of one string column once for each entry of the column's dictionary, as
 * soon as the rows seen outnumber the entries. Otherwise it computes each row.
 */
final class DictionaryShortcut implements Evaluator, Condition {
  private final int column;
  private final List<Integer> projection;
  private final Evaluator evaluator;
  private final @Nullable Condition condition;

  private @Nullable BytesVector dictionary;
  private long rowsSeen;
  private boolean tried;
  // A row for each entry. A NULL input gives the row after them.
  private @Nullable Vector results;
  private byte[] passes = {};

  /** The expression reads the column as column 0. */
  DictionaryShortcut(int column, Expr expr, ExprCompiler compiler) {
    this.column = column;
    projection = List.of(column);
    evaluator = compiler.folded(expr);
    condition = expr.type().kind() == Kind.BOOLEAN ? compiler.foldedCondition(expr) : null;
  }

  @Override
  public Vector evaluate(Batch batch) {
    BytesVector strings = (BytesVector) batch.column(column);
    int[] codes = codes(strings, batch.size());
    if (codes == null || results == null) {
      return evaluator.evaluate(Batch.of(batch.size(), strings));
    }
    return results.take(codes, batch.size());
  }

  @Override
  public int narrow(Batch batch, int[] rows, int count) {
    int[] codes = codes((BytesVector) batch.column(column), count);
    if (codes == null) {
      return requireNonNull(condition).narrow(batch.project(projection), rows, count);
    }
    byte[] table = passes;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += table[codes[row]];
    }
    return kept;
  }

  /** Each row's place in the results, or null if there are none. */
  private int @Nullable [] codes(BytesVector strings, int wanted) {
    BytesVector.Coding coding = strings.coding();
    if (coding == null) {
      return null;
    }
    if (coding.dictionary() != dictionary) {
      dictionary = coding.dictionary();
      rowsSeen = 0;
      tried = false;
      results = null;
    }
    int entries = coding.dictionary().size();
    rowsSeen += wanted;
    if (!tried && rowsSeen > entries) {
      tried = true;
      results = compute(coding.dictionary());
    }
    boolean[] nulls = strings.nulls();
    if (results == null || nulls == null) {
      return results == null ? null : coding.codes();
    }
    int[] codes = new int[strings.size()];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = nulls[row] ? entries : coding.codes()[row];
    }
    return codes;
  }

  private @Nullable Vector compute(BytesVector entries) {
    int size = entries.size() + 1;
    boolean[] nulls = new boolean[size];
    nulls[size - 1] = true;
    Vector input =
        new BytesVector(
            size,
            nulls,
            entries.data(),
            Arrays.copyOf(entries.starts(), size),
            Arrays.copyOf(entries.lengths(), size));
    Vector computed;
    try {
      computed = evaluator.evaluate(Batch.of(size, input));
    } catch (UserException maybeUnused) {
      // Only a row that really holds the bad entry may fail.
      return null;
    }
    if (condition != null) {
      passes = new byte[size];
      for (int code = 0; code < size; code++) {
        passes[code] = computed.isNull(code) ? 0 : (byte) ((LongVector) computed).values()[code];
      }
    }
    return computed instanceof BytesVector texts ? coded(texts) : computed;
  }

  /**
   * Strings as their own dictionary, so that rows taken from them stay coded for later operators.
   */
  private static Vector coded(BytesVector texts) {
    return BytesVector.coded(
        texts.size(), texts.nulls(), texts.withNulls(null), Rows.all(texts.size()));
  }
}
