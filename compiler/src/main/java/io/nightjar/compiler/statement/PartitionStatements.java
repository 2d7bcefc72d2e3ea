package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.FileListing;
import io.nightjar.catalog.PartitionDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.ast.Alteration;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.Statement.PartitionValue;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;

/** Compiles the statements that change a table's partitions or files without a query. */
final class PartitionStatements {
  private final StatementContext context;
  private final TableDefinition table;
  private final Position position;

  private final Set<String> dropped = new TreeSet<>();
  private final Map<String, PartitionDefinition> added = new TreeMap<>();
  private final List<DirectoryChange> directories = new ArrayList<>();

  PartitionStatements(StatementContext context, TableDefinition table, Position position) {
    this.context = context;
    this.table = table;
    this.position = position;
  }

  Command alter(Alteration alteration) throws IOException {
    PartitionSpec.requirePartitioned(table, position);
    if (alteration instanceof Alteration.AddPartitions add) {
      for (Alteration.NewPartition partition : add.partitions()) {
        add(partition, add.ifNotExists());
      }
    } else if (alteration instanceof Alteration.DropPartitions drop) {
      drop.specs()
          .forEach(
              spec ->
                  dropped.addAll(
                      existing(
                          PartitionSpec.filter(context, table, spec, position), drop.ifExists())));
      dropped.stream()
          .map(table::partitionLocation)
          .filter(this::isOwned)
          .forEach(location -> directories.add(new DirectoryChange.Trash(location)));
    } else if (alteration instanceof Alteration.SetLocation set) {
      String name = existingName(set.partition());
      dropped.add(name);
      added.put(name, new PartitionDefinition(name, context.locations().qualify(set.location())));
    } else if (alteration instanceof Alteration.RenamePartition rename) {
      rename(existingName(rename.from()), spec(rename.to()).name());
    } else {
      repair((Alteration.Repair) alteration);
    }
    return command();
  }

  Command truncate(List<PartitionValue> partition) {
    if (!table.managed()) {
      throw new SqlException(
          position,
          "TRUNCATE would remove the files of the external table "
              + table.key()
              + ". Use INSERT OVERWRITE to replace them");
    }
    if (table.partitionColumns().isEmpty() && partition.isEmpty()) {
      directories.add(new DirectoryChange.Clear(table.location()));
    } else {
      existing(PartitionSpec.filter(context, table, partition, position), partition.isEmpty())
          .forEach(
              name -> directories.add(new DirectoryChange.Clear(table.partitionLocation(name))));
    }
    return command();
  }

  Command load(Statement.LoadData load) throws IOException {
    String location = table.location();
    if (!table.partitionColumns().isEmpty() || !load.partition().isEmpty()) {
      String name = spec(load.partition()).name();
      location = table.partitionLocation(name);
      added.put(name, new PartitionDefinition(name, null));
    }
    context.requireDirectory(location, position);
    String source = context.locations().qualify(load.path(), load.local());
    context.unknowns().requireFiles(source);
    FileListing.Entries entries = context.listing().listOrMatch(source);
    List<DataFile> files = new ArrayList<>(entries.files());
    for (String directory : entries.directories()) {
      files.addAll(context.listing().filesUnder(directory));
    }
    if (files.isEmpty()) {
      throw new SqlException(position, "There are no files to load at " + source);
    }
    for (DataFile file : files) {
      if (Locations.isWithin(file.path(), location)) {
        throw new SqlException(
            position, file.path() + " is already in the directory that it would be loaded into");
      }
    }
    directories.add(
        new DirectoryChange.Load(
            files,
            location,
            load.overwrite() ? Write.Mode.OVERWRITE : Write.Mode.APPEND,
            !load.local()));
    return command();
  }

  private void add(Alteration.NewPartition partition, boolean ifNotExists) throws IOException {
    String name = spec(partition.spec()).name();
    if (table.partitions().containsKey(name) || added.containsKey(name)) {
      if (!ifNotExists) {
        throw new SqlException(
            partition.spec().get(0).position(),
            "The partition " + name + " already exists. Write IF NOT EXISTS to keep it");
      }
    } else {
      added.put(
          name,
          new PartitionDefinition(
              name, partition.location() == null ? null : location(partition.location())));
    }
  }

  /** As in Hive, a partition's relative path is under its table's directory. */
  private String location(String written) throws IOException {
    boolean relative = !written.isEmpty() && !written.startsWith("/") && !written.contains(":/");
    return context.locations().qualify(relative ? table.location() + "/" + written : written);
  }

  private void rename(String from, String to) throws IOException {
    if (table.partitions().containsKey(to)) {
      throw new SqlException(position, "The partition " + to + " already exists");
    }
    String location = table.partitionLocation(from);
    boolean moves = isOwned(location);
    if (moves) {
      context.requireEmpty(table.partitionLocation(to), position);
      directories.add(new DirectoryChange.Move(location, table.partitionLocation(to)));
    }
    dropped.add(from);
    added.put(to, new PartitionDefinition(to, moves ? null : location));
  }

  private void repair(Alteration.Repair repair) throws IOException {
    if (repair.add()) {
      discover(table.location(), "", 0);
      added.keySet().removeAll(table.partitions().keySet());
    }
    if (repair.drop()) {
      for (String name : table.partitions().keySet()) {
        if (!context.listing().list(table.partitionLocation(name)).exists()) {
          dropped.add(name);
        }
      }
    }
  }

  private void discover(String directory, String relative, int depth) throws IOException {
    List<Field> columns = ColumnDefinition.fields(table.partitionColumns());
    if (depth == columns.size()) {
      addFound(
          table,
          PartitionPaths.format(
              columns, table.partitionValues(relative, context.session()), context.session()),
          directory,
          added);
      return;
    }
    for (String child : context.listing().list(directory).directories()) {
      String segment = new Path(child).getName();
      if (PartitionPaths.columnName(segment)
          .filter(columns.get(depth).name()::equalsIgnoreCase)
          .isPresent()) {
        discover(child, depth == 0 ? segment : relative + "/" + segment, depth + 1);
      }
    }
  }

  /**
   * Records a partition whose directory may spell its values in another way, such as {@code
   * month=03}.
   */
  static void addFound(
      TableDefinition table,
      String name,
      String directory,
      Map<String, PartitionDefinition> found) {
    PartitionDefinition other =
        found.put(
            name,
            new PartitionDefinition(
                name, directory.equals(table.location() + "/" + name) ? null : directory));
    if (other != null) {
      throw new UserException(
          directory
              + " and "
              + Objects.requireNonNullElse(other.location(), table.location() + "/" + name)
              + " both hold the partition "
              + name
              + ". Merge them, or make the column a STRING");
    }
  }

  /** Whether a partition's files go when it does. Those that were added from elsewhere never do. */
  private boolean isOwned(String location) {
    return table.managed()
        && Locations.isWithin(location, table.location())
        && !location.equals(table.location());
  }

  private PartitionSpec spec(List<PartitionValue> values) {
    return PartitionSpec.of(context, table, values, position);
  }

  private String existingName(List<PartitionValue> values) {
    PartitionSpec spec = spec(values);
    String name = spec.name();
    existing(spec, false);
    return name;
  }

  private List<String> existing(PartitionSpec spec, boolean mayBeNone) {
    List<String> names = spec.matches();
    if (names.isEmpty() && !mayBeNone) {
      context.unknowns().requireFiles(table.location());
      throw spec.noMatch();
    }
    return names;
  }

  private Command command() {
    boolean changed = !dropped.isEmpty() || !added.isEmpty();
    return new Command.Publish(
        List.of(),
        List.copyOf(directories),
        changed
            ? List.of(
                new CatalogChange.Partitions(
                    table.key(), List.copyOf(dropped), List.copyOf(added.values())))
            : List.of());
  }
}
