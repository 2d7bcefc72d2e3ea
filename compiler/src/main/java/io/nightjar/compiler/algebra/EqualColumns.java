package io.nightjar.compiler.algebra;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Sets of columns that conditions make equal to each other. */
public final class EqualColumns {
  private final Map<Integer, SortedSet<Integer>> classes = new TreeMap<>();

  /** Records a condition if it is an equality of two columns, and says whether it is. */
  public boolean add(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    if (!condition.isA(SqlKind.EQUALS)
        || !(operands.get(0) instanceof RexInputRef first)
        || !(operands.get(1) instanceof RexInputRef second)
        || first.getIndex() == second.getIndex()
        || !first.getType().equals(second.getType())) {
      return false;
    }
    SortedSet<Integer> merged = classOf(first.getIndex());
    SortedSet<Integer> other = classOf(second.getIndex());
    classes.put(first.getIndex(), merged);
    if (!merged.contains(second.getIndex())) {
      merged.addAll(other);
      other.forEach(column -> classes.put(column, merged));
    }
    return true;
  }

  /** A column and its equals. */
  public SortedSet<Integer> classOf(int column) {
    SortedSet<Integer> members = classes.get(column);
    return members == null ? new TreeSet<>(Set.of(column)) : members;
  }

  /** The sets of two or more columns, in the order of their first ones. */
  public List<SortedSet<Integer>> classes() {
    return classes.entrySet().stream()
        .filter(entry -> entry.getKey().equals(entry.getValue().first()))
        .map(Map.Entry::getValue)
        .toList();
  }
}
