package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into states ahead of a shuffle, for as long as that makes them fewer.
 *
 * <p>It gives up its groups when memory runs out. If keys seldom repeat it stands aside for a
 * while: rows go on as states of their own or, if equal keys come in runs, through tables small
 * enough for the cache.
 */
public final class PartialAggregateOperator implements BatchSource {
  private static final int SMALL_TABLE_GROUPS = 1 << 14;
  private static final int FIRST_CHECK_GROUPS = 1 << 16;

  /**
   * With more keys than this, a task has too few rows to repeat them. Their number shows early: of
   * n rows drawn from d keys, a share of about n / 2d are repeats.
   */
  private static final double MAX_USEFUL_KEYS = 3e6;

  /** The share of repeats that makes a table worth its cost, whatever its size. */
  private static final double USEFUL_SHARE = 0.3;

  /** How long to stand aside, as a multiple of the rows that showed no gain. */
  private static final int ASIDE_FACTOR = 64;

  private final PlanNode.Aggregate node;
  private final List<DataType> keyTypes;
  private final BatchSource input;
  private final MemoryBudget.Reservation memory;
  private BatchSource output = BatchSource.of(List.of());
  private boolean inputEnded;
  private long rowsAside;
  private boolean keysComeInRuns;

  public PartialAggregateOperator(PlanNode.Aggregate node, BatchSource input, MemoryBudget budget) {
    this.node = node;
    this.keyTypes = node.types().subList(0, node.keys().size());
    this.input = input;
    this.memory = budget.newReservation();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch batch = output.next();
    while (batch == null && !inputEnded) {
      output = BatchSource.of(List.of());
      output = rowsAside > 0 && !keysComeInRuns ? passOn() : aggregate();
      batch = output.next();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    memory.close();
    input.close();
  }

  private @Nullable Batch pull() throws IOException {
    Batch batch = input.next();
    inputEnded = batch == null;
    return batch;
  }

  private BatchSource passOn() throws IOException {
    memory.resize(0);
    Batch batch = pull();
    if (batch == null) {
      return BatchSource.of(List.of());
    }
    rowsAside -= batch.size();
    return BatchSource.of(List.of(new Groups(node, keyTypes).passOn(batch)));
  }

  /** Aggregates rows until the groups should be given up. */
  private BatchSource aggregate() throws IOException {
    Groups groups = new Groups(node, keyTypes);
    boolean aside = rowsAside > 0;
    for (Batch batch = pull(); batch != null; batch = pull()) {
      groups.add(batch);
      boolean full = !memory.tryResize(groups.neededBytes()) || groups.size() >= KeyTable.MAX_SIZE;
      if (node.keys().isEmpty()) {
        AggregateOperator.checkSingleGroup(groups.neededBytes());
      } else if (aside) {
        rowsAside -= batch.size();
        if (full || groups.size() >= SMALL_TABLE_GROUPS) {
          break;
        }
      } else if (full || groups.size() >= FIRST_CHECK_GROUPS) {
        if (!reduces(groups, full)) {
          rowsAside = ASIDE_FACTOR * groups.rowCount();
          keysComeInRuns = groups.size() < (1 - USEFUL_SHARE) * (double) groups.rowCount();
          break;
        } else if (full) {
          break;
        }
      }
    }
    return groups.read(true);
  }

  private static boolean reduces(Groups groups, boolean full) {
    double repeats = (double) groups.distantRepeats();
    double share = repeats / (repeats + groups.size());
    return share >= USEFUL_SHARE || (!full && share >= groups.size() / (2 * MAX_USEFUL_KEYS));
  }
}
