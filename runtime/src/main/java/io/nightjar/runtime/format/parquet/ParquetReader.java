package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.KeySieve;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.Filters;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of one split. A column is decoded only for rows that passed the conditions
 * before it.
 */
final class ParquetReader implements BatchSource {
  /** A join's keys that pass fewer rows than this are tested before the query's conditions. */
  private static final double EARLY_SIEVE_SHARE = 0.15;

  private final ParquetInput input;
  private final ColumnReader[] readers;
  private final List<Step> steps = new ArrayList<>();
  private final List<KeySieve> sieves = new ArrayList<>();
  private final Iterator<RowGroup> groups;
  private long leftInGroup;

  /** Part of the filter, over a batch of just the columns that it uses. */
  private record Step(List<Integer> columns, RowFilter filter) {}

  ParquetReader(Configuration configuration, Footer footer, ReadRequest request) {
    input = new ParquetInput(configuration, request.file());
    List<Field> columns = request.fields();
    readers =
        columns.stream()
            .map(column -> ColumnReader.create(input, footer.root(), column))
            .toArray(ColumnReader[]::new);
    List<RowGroup> wanted = footer.rowGroupsIn(request.start(), request.length());
    Expr filter = request.filter();
    if (filter != null) {
      wanted.removeIf(group -> !new RowGroupPruner(footer, group, columns).mayMatch(filter));
      planSteps(filter, request);
    }
    for (KeyFilter keys : request.keyFilters()) {
      Expr bounds = keys.bounds(Field.types(columns));
      wanted.removeIf(group -> !new RowGroupPruner(footer, group, columns).mayMatch(bounds));
      sieves.add(new KeySieve(keys));
    }
    groups = wanted.iterator();
  }

  /**
   * Conditions keep their order, as one may guard the next. Those that need no new column join the
   * step before.
   */
  private void planSteps(Expr filter, ReadRequest request) {
    List<Expr> conjuncts = Exprs.conjuncts(filter);
    for (int from = 0, to; from < conjuncts.size(); from = to) {
      List<Integer> used = columnsOf(conjuncts.get(from));
      to = from + 1;
      while (to < conjuncts.size() && used.containsAll(columnsOf(conjuncts.get(to)))) {
        to++;
      }
      Expr condition = Exprs.and(conjuncts.subList(from, to));
      steps.add(new Step(used, Filters.compile(Exprs.remap(condition, used::indexOf), request)));
    }
  }

  private static List<Integer> columnsOf(Expr condition) {
    return Exprs.columns(condition).stream().boxed().toList();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (leftInGroup > 0 || startGroup()) {
      int count = nextCount();
      leftInGroup -= count;
      Batch batch = read(count);
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }

  private boolean startGroup() {
    if (!groups.hasNext()) {
      return false;
    }
    RowGroup group = groups.next();
    for (ColumnReader reader : readers) {
      reader.start(group);
    }
    leftInGroup = group.num_rows;
    return true;
  }

  private int nextCount() throws IOException {
    int count = (int) Math.min(leftInGroup, Batch.TARGET_ROWS);
    try {
      for (ColumnReader reader : readers) {
        count = Math.min(count, reader.available());
      }
    } catch (RuntimeException e) {
      throw input.damaged(e);
    }
    return count;
  }

  /** The survivors among the next rows, or null if there are none. */
  private @Nullable Batch read(int count) throws IOException {
    Selection selection = new Selection(count);
    sieves.sort(Comparator.comparingDouble(KeySieve::share));
    int sieve = 0;
    for (; sieve < sieves.size() && sieves.get(sieve).share() < EARLY_SIEVE_SHARE; sieve++) {
      selection.narrow(sieves.get(sieve));
    }
    for (Step step : steps) {
      selection.narrow(step.columns(), step.filter()::select);
    }
    for (; sieve < sieves.size(); sieve++) {
      selection.narrow(sieves.get(sieve));
    }
    if (selection.size == 0) {
      selection.skipUnread();
      return null;
    }
    Vector[] columns = new Vector[readers.length];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = selection.column(index);
    }
    return Batch.of(selection.size, columns);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  /** The rows of a batch that are still wanted, and their values in the columns read so far. */
  private final class Selection {
    private final int count;
    private final @Nullable Vector[] columns = new Vector[readers.length];
    private int @Nullable [] rows;
    private int size;

    Selection(int count) {
      this.count = count;
      this.size = count;
    }

    Vector column(int index) throws IOException {
      Vector column = columns[index];
      if (column == null) {
        try {
          column =
              rows == null ? readers[index].read(count) : readers[index].gather(count, rows, size);
        } catch (RuntimeException e) {
          throw input.damaged(e);
        }
        columns[index] = column;
      }
      return column;
    }

    void narrow(KeySieve sieve) throws IOException {
      if (sieve.wants(size)) {
        narrow(sieve.columns(), sieve::select);
      }
    }

    void narrow(List<Integer> used, ToIntBiFunction<Batch, int[]> select) throws IOException {
      if (size == 0) {
        return;
      }
      Vector[] operands = new Vector[used.size()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = column(used.get(i));
      }
      int[] passed = new int[size];
      keep(passed, select.applyAsInt(Batch.of(size, operands), passed));
    }

    private void keep(int[] passed, int passedCount) {
      if (passedCount == size) {
        return;
      }
      for (int index = 0; index < columns.length; index++) {
        Vector column = columns[index];
        if (column != null) {
          columns[index] = column.take(passed, passedCount);
        }
      }
      if (rows != null) {
        for (int i = 0; i < passedCount; i++) {
          passed[i] = rows[passed[i]];
        }
      }
      rows = passed;
      size = passedCount;
    }

    void skipUnread() throws IOException {
      try {
        for (int index = 0; index < columns.length; index++) {
          if (columns[index] == null) {
            readers[index].skip(count);
          }
        }
      } catch (RuntimeException e) {
        throw input.damaged(e);
      }
    }
  }
}
