package io.nightjar.compiler.algebra;

import com.google.common.math.LongMath;
import io.nightjar.runtime.plan.SortKey;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** ORDER BY, OFFSET and LIMIT, any of which may be absent. */
public final class SortRel extends UnaryRel {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  public final List<SortKey> order;
  public final long offset;
  public final long limit;

  public SortRel(RelNode input, List<SortKey> order, long offset, long limit) {
    super(input);
    this.order = order;
    this.offset = offset;
    this.limit = limit;
  }

  public boolean dropsRows() {
    return offset > 0 || limit != NO_LIMIT;
  }

  /** How many of the first rows are needed. */
  public long end() {
    return LongMath.saturatedAdd(offset, limit);
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    return ImmutableBitSet.of(columnsOf(order));
  }

  @Override
  public SortRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new SortRel(newInput, remapOrder(order, newIndex), offset, limit);
  }

  @Override
  public int filterableSource(int column) {
    return dropsRows() ? -1 : column;
  }

  @Override
  public List<Object> settings() {
    return List.of(order, offset, limit);
  }
}
