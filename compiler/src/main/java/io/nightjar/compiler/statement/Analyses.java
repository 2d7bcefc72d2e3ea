package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.DirectorySnapshot;
import io.nightjar.catalog.PartitionDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.cost.Summaries;
import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.statistics.ColumnSummary;
import io.nightjar.runtime.statistics.Histogram;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.stages.graph.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Compiles ANALYZE, and tells DESCRIBE what it and the writes have gathered. */
final class Analyses {
  private final StatementContext context;

  Analyses(StatementContext context) {
    this.context = context;
  }

  Command compile(Statement.AnalyzeTable analyze) throws IOException {
    Position position = analyze.table().position();
    List<String> names = Columns.names(context.columns(analyze.table()));
    analyze.columns().forEach(column -> Columns.require(names, column, "column", position));
    if (context.state().temporaryView(analyze.table().parts()).isPresent()) {
      return Command.NOTHING;
    }
    TableDefinition table = context.lookup().table(analyze.table());
    PartitionSpec spec = PartitionSpec.of(context, table, analyze.partition(), position);
    if (spec.isComplete() && spec.matches().isEmpty()) {
      context.unknowns().requireFiles(table.location());
      throw spec.noMatch();
    }
    return analyze.scans() ? command(List.of(only(table, spec.matches()))) : Command.NOTHING;
  }

  Command compile(Statement.AnalyzeDatabase analyze) throws IOException {
    Lookup lookup = context.lookup();
    String database =
        analyze.database() == null
            ? context.state().currentDatabase()
            : lookup.database(analyze.database()).key().name();
    List<TableDefinition> tables = new ArrayList<>();
    for (String name : lookup.tables(database)) {
      if (analyze.scans()
          && lookup.find(new CatalogKey(database, name)).orElse(null)
              instanceof TableDefinition table) {
        tables.add(table);
      }
    }
    return command(tables);
  }

  /** The table as if it had only some of its partitions. */
  static TableDefinition only(TableDefinition table, Collection<String> names) {
    Map<String, PartitionDefinition> partitions = new TreeMap<>(table.partitions());
    partitions.keySet().retainAll(new HashSet<>(names));
    return table.withPartitions(partitions);
  }

  private Command command(List<TableDefinition> tables) throws IOException {
    List<Summarizing> work = new ArrayList<>();
    for (TableDefinition table : tables) {
      context.unknowns().requireFiles(table.location());
      DirectorySnapshot whole = snapshot(table);
      List<TableSnapshot.Slice> slices = new ArrayList<>();
      Map<String, Summarizing.Directory> directories = new TreeMap<>();
      for (TableSnapshot.Slice slice : whole.slices()) {
        // To read again what is summarized in full would only give the same.
        if (!Summaries.of(context.experience(), whole, List.of(slice), 1).uncovered().isEmpty()
            && directories.putIfAbsent(
                    PartitionPaths.format(
                        whole.partitionColumns(), slice.values(), context.session()),
                    new Summarizing.Directory(slice.location(), whole.files(slice)))
                == null) {
          slices.add(slice);
        }
      }
      if (!slices.isEmpty()) {
        work.add(
            new Summarizing(
                plan(table, whole, slices), whole.name(), whole.storedColumns(), directories));
      }
    }
    return work.isEmpty() ? Command.NOTHING : new Command.Summarize(work);
  }

  private QueryPlan plan(
      TableDefinition table, DirectorySnapshot whole, List<TableSnapshot.Slice> slices)
      throws IOException {
    Algebra algebra = new Algebra(context.session());
    RelNode scan =
        algebra.scan(
            new DirectorySnapshot(
                whole.name(),
                whole.format(),
                whole.storedColumns(),
                whole.partitionColumns(),
                slices,
                whole.listing()));
    return context.plan(
        new StatementContext.Rows(algebra, scan, ColumnDefinition.fields(table.allColumns())),
        new Sink.Summaries(whole.storedColumns(), whole.partitionColumns()));
  }

  private DirectorySnapshot snapshot(TableDefinition table) {
    return DirectorySnapshot.of(table, context.format(table), context.session(), context.listing());
  }

  /** The size of a table as a person reads it; empty if nothing has been gathered. */
  String size(TableDefinition table) throws IOException {
    DirectorySnapshot snapshot = snapshot(table);
    Summaries summaries = summaries(snapshot);
    if (summaries.fresh().isEmpty()) {
      return summaries.stale() ? "stale: the files or columns have changed" : "";
    }
    List<DataFile> files = new ArrayList<>();
    for (TableSnapshot.Slice slice : snapshot.slices()) {
      files.addAll(snapshot.files(slice));
    }
    String size = DataFiles.totalBytes(files) + " bytes, " + summaries.rows() + " rows";
    return summaries.uncovered().isEmpty()
        ? size
        : size
            + " in "
            + (files.size() - summaries.uncovered().size())
            + " of "
            + files.size()
            + " files";
  }

  /** Adds what has been gathered about a column, if anything has. */
  void addColumn(ReportRows rows, TableDefinition table, int index) throws IOException {
    Summaries summaries = summaries(snapshot(table));
    if (index >= table.columns().size() || summaries.fresh().isEmpty()) {
      return;
    }
    ColumnSummary column = summaries.column(index);
    DataType type = table.columns().get(index).type();
    Histogram histogram = column.distribution().histogram();
    rows.add("min", text(type, column.min()))
        .add("max", text(type, column.max()))
        .add("num_nulls", (long) column.nulls())
        .add(
            "distinct_count",
            column.counted() == null ? "NULL" : String.valueOf((long) column.distinct()))
        .add(
            "histogram",
            histogram.isKnown() ? "num_of_bins: " + (histogram.bounds().size() - 1) : "NULL")
        .add(
            "frequent_values",
            column.distribution().frequent().stream()
                .map(
                    value ->
                        String.format(
                            Locale.ROOT,
                            "%s: %.1f%%",
                            text(type, value.value()),
                            100 * value.share()))
                .collect(Collectors.joining(", ", "[", "]")));
  }

  private String text(DataType type, @Nullable Object value) {
    return value == null ? "NULL" : TextFormatters.format(type, value, context.session().zone());
  }

  /** A table for which nothing is stored is not listed: its files need not even be readable. */
  private Summaries summaries(DirectorySnapshot snapshot) throws IOException {
    boolean stored =
        snapshot.slices().stream()
            .anyMatch(slice -> !context.experience().summaries(slice.location()).isEmpty());
    return Summaries.of(
        context.experience(), snapshot, stored ? snapshot.slices() : List.of(), Integer.MAX_VALUE);
  }
}
