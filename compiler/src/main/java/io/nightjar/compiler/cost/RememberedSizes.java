package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.LeafRel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/**
 * The sizes that an earlier query of the same shape found to be far from their estimates. Each is
 * kept as rows given for each row read, so that it grows with the data.
 */
public final class RememberedSizes {
  private static final double MIN_ROWS_READ = 10_000;
  private static final double SURPRISE = 2;
  private static final int MAX_SIZES = 256;

  private final Experience experience;
  private final Shapes shapes;
  private final Map<String, Double> recalled = new TreeMap<>();
  private final Map<String, Double> measured = new HashMap<>();
  private final Map<String, Double> kept = new HashMap<>();

  /** Empty for a query that gains nothing from remembering. */
  private String query = "";

  private boolean belied;

  /** An inner join of some inputs, and the rows that it is remembered to have. */
  public record JoinSize(BitSet inputs, double rows) {}

  RememberedSizes(TableFiles files, Experience experience) {
    this.experience = experience;
    shapes = new Shapes(files);
  }

  /** Looks up the query, before any part of it is estimated. */
  public void recall(RelNode relation) {
    if (hasChoices(relation, new HashSet<>()) && shapes.of(relation).rowsRead() >= MIN_ROWS_READ) {
      query = shapes.name(relation);
      recalled.putAll(experience.recall(query));
      kept.putAll(recalled);
    }
  }

  private static boolean hasChoices(RelNode relation, Set<Integer> seen) {
    boolean found =
        relation instanceof Join
            || (relation instanceof AggregateRel aggregate && !aggregate.keys.isEmpty());
    if (seen.add(relation.getId())) {
      for (RelNode input : relation.getInputs()) {
        found = found || hasChoices(input, seen);
      }
    }
    return found;
  }

  /** An estimate, with the remembered rows if there are any. */
  Estimate correct(RelNode relation, Estimate estimate) {
    if (belied || recalled.isEmpty() || relation instanceof LeafRel || Shapes.keepsRows(relation)) {
      return estimate;
    }
    Shapes.Shape shape = shapes.of(relation);
    Double share = recalled.get(shape.key());
    return share == null ? estimate : estimate.withRows(share * shape.rowsRead());
  }

  /** The remembered joins of some of these inputs, those of fewer inputs first. */
  public List<JoinSize> joinsOf(List<RelNode> inputs) {
    if (belied || recalled.isEmpty()) {
      return List.of();
    }
    List<JoinSize> joins = new ArrayList<>();
    for (Map.Entry<String, Double> size : recalled.entrySet()) {
      List<String> wanted = Shapes.Shape.partsOf(size.getKey());
      BitSet chosen = new BitSet();
      List<String> found = new ArrayList<>();
      double read = 0;
      for (int index = 0; index < inputs.size(); index++) {
        Shapes.Shape input = shapes.of(inputs.get(index));
        if (wanted.containsAll(input.parts())) {
          chosen.set(index);
          found.addAll(input.parts());
          read += input.rowsRead();
        }
      }
      Collections.sort(found);
      if (chosen.cardinality() > 1 && found.equals(wanted)) {
        joins.add(new JoinSize(chosen, size.getValue() * read));
      }
    }
    joins.sort(Comparator.comparingInt(join -> join.inputs().cardinality()));
    return joins;
  }

  /** Takes note of what a stage gave. One size that belies the memory ends the use of the rest. */
  public void observe(RelNode relation, double expectedRows, long rows) {
    if (query.isEmpty()) {
      return;
    }
    Shapes.Shape shape = shapes.of(relation);
    String key = shape.key();
    double found = (double) Math.max(1, rows);
    double share = found / Math.max(1, shape.rowsRead());
    Double before = recalled.get(key);
    Double twin = measured.putIfAbsent(key, share);
    belied |= before != null && differ(before, share);
    if (twin != null && differ(twin, share)) {
      // Two parts of the query differ only in their constants, and neither speaks for the other.
      kept.remove(key);
    } else if (twin == null
        && (before != null || (kept.size() < MAX_SIZES && differ(expectedRows, found)))) {
      kept.put(key, share);
    }
    if (!kept.equals(recalled) || twin != null) {
      experience.remember(query, Map.copyOf(kept));
    }
  }

  private static boolean differ(double first, double second) {
    return first > SURPRISE * second || second > SURPRISE * first;
  }
}
