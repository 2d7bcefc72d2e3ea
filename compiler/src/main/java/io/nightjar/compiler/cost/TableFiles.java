package io.nightjar.compiler.cost;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.graph.StageSource.FileGroup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** The files that scans read, after partition pruning, and what is known about them. */
public final class TableFiles {
  private record Key(TableSnapshot table, RexNode partitionFilter) {}

  private record Listed(List<TableSnapshot.Slice> slices, List<FileGroup> groups) {}

  private final Session session;
  private final Experience experience;
  private final Map<Key, Listed> listed = new HashMap<>();
  private final Map<Key, TableEstimate> estimates = new HashMap<>();

  public TableFiles(Session session, Experience experience) {
    this.session = session;
    this.experience = experience;
  }

  public List<FileGroup> groups(ScanRel scan) {
    return listed.computeIfAbsent(new Key(scan.table, scan.partitionFilter), this::list).groups();
  }

  public List<DataFile> files(ScanRel scan) {
    return groups(scan).stream().flatMap(group -> group.files().stream()).toList();
  }

  Estimate estimate(ScanRel scan) {
    TableEstimate table = table(scan);
    return new Estimate(table.rows(), scan.columns.stream().map(table::column).toList());
  }

  TableEstimate table(ScanRel scan) {
    return estimates.computeIfAbsent(new Key(scan.table, scan.partitionFilter), this::measure);
  }

  private TableEstimate measure(Key key) {
    try {
      return new TableEstimate(
          key.table(), listed.computeIfAbsent(key, this::list).slices(), session, experience);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Listed list(Key key) {
    try {
      List<TableSnapshot.Slice> slices = key.table().slices();
      Batch values =
          Batch.ofRows(
              Field.types(key.table().partitionColumns()),
              slices.stream().map(TableSnapshot.Slice::values).toList());
      int[] selected = new int[slices.size()];
      int count =
          Evaluators.predicate(Scalars.toExpr(key.partitionFilter()), session, 0)
              .select(values, selected);
      Listed chosen = new Listed(new ArrayList<>(), new ArrayList<>());
      for (int i = 0; i < count; i++) {
        TableSnapshot.Slice slice = slices.get(selected[i]);
        chosen.slices().add(slice);
        chosen.groups().add(new FileGroup(slice.values(), key.table().files(slice)));
      }
      return chosen;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
