package io.nightjar.compiler.cost;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.type.DataType;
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

  private record Sampled(Key scan, int column) {}

  private final Session session;
  private final Map<Key, List<FileGroup>> groups = new HashMap<>();
  private final Map<Key, Statistics> statistics = new HashMap<>();
  private final Map<Sampled, Spread> samples = new HashMap<>();

  public TableFiles(Session session) {
    this.session = session;
  }

  public List<FileGroup> groups(ScanRel scan) {
    return groups.computeIfAbsent(new Key(scan.table, scan.partitionFilter), this::list);
  }

  public List<DataFile> files(ScanRel scan) {
    return groups(scan).stream().flatMap(group -> group.files().stream()).toList();
  }

  Estimate estimate(ScanRel scan) {
    Statistics known =
        statistics.computeIfAbsent(new Key(scan.table, scan.partitionFilter), key -> measure(scan));
    List<DataType> types = Algebra.types(scan);
    List<Estimate.Column> columns = new ArrayList<>();
    for (int column : scan.columns) {
      Estimate.Column unknown = Estimate.Column.unknown(types.get(columns.size()), known.rows());
      int partitionColumn = column - scan.table.storedColumns().size();
      if (partitionColumn >= 0) {
        columns.add(
            unknown.withDistinct(
                (double)
                    groups(scan).stream()
                        .map(group -> group.partitionValues().get(partitionColumn))
                        .distinct()
                        .count()));
      } else {
        columns.add(
            (column < known.columns().size()
                    ? merge(known.columns().get(column), unknown)
                    : unknown)
                .withSpread(
                    samples.computeIfAbsent(
                        new Sampled(new Key(scan.table, scan.partitionFilter), column),
                        key -> Spread.sampled(() -> sample(scan, column)))));
      }
    }
    return new Estimate(known.rows(), columns);
  }

  private static Estimate.Column merge(Statistics.Column known, Estimate.Column unknown) {
    return new Estimate.Column(
        orElse(known.distinct(), unknown.distinct()),
        orElse(known.nullFraction(), 0),
        known.min(),
        known.max(),
        orElse(known.averageBytes(), unknown.bytes()),
        unknown.tableRows());
  }

  private Distribution sample(ScanRel scan, int column) {
    try {
      return scan.table.sample(files(scan), column, session);
    } catch (IOException | UserException unreadable) {
      // The query reports the fault if it reads these rows.
      return Distribution.UNKNOWN;
    }
  }

  private static double orElse(double value, double otherwise) {
    return Double.isNaN(value) ? otherwise : value;
  }

  private Statistics measure(ScanRel scan) {
    List<DataFile> files = files(scan);
    try {
      return files.isEmpty() ? new Statistics(0, List.of()) : scan.table.statistics(files, session);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<FileGroup> list(Key key) {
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
      List<FileGroup> listed = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        TableSnapshot.Slice slice = slices.get(selected[i]);
        listed.add(new FileGroup(slice.values(), key.table().files(slice)));
      }
      return listed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
