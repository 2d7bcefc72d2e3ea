package io.nightjar.catalog;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.PartitionPaths;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are the files of a directory, or of its partitions' directories.
 *
 * @param columns the columns that the files hold
 * @param managed whether dropping the table removes its files
 * @param partitions by name
 */
public record TableDefinition(
    CatalogKey key,
    List<ColumnDefinition> columns,
    List<ColumnDefinition> partitionColumns,
    FormatSpec format,
    String location,
    boolean managed,
    Map<String, String> properties,
    Map<String, PartitionDefinition> partitions,
    List<KeyConstraint> keys)
    implements Definition {
  public TableDefinition {
    columns = List.copyOf(columns);
    partitionColumns = List.copyOf(partitionColumns);
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    partitions = Collections.unmodifiableMap(new TreeMap<>(partitions));
  }

  /** A table that declares no key. */
  public TableDefinition(
      CatalogKey key,
      List<ColumnDefinition> columns,
      List<ColumnDefinition> partitionColumns,
      FormatSpec format,
      String location,
      boolean managed,
      Map<String, String> properties,
      Map<String, PartitionDefinition> partitions) {
    this(
        key,
        columns,
        partitionColumns,
        format,
        location,
        managed,
        properties,
        partitions,
        List.of());
  }

  /** The stored columns, then the partition columns. */
  public List<ColumnDefinition> allColumns() {
    return Stream.concat(columns.stream(), partitionColumns.stream()).toList();
  }

  /** Where the partition of this name is, or would be made. */
  public String partitionLocation(String name) {
    PartitionDefinition partition = partitions.get(name);
    String own = partition == null ? null : partition.location();
    return own == null ? location + "/" + name : own;
  }

  /** The boxed values that a partition's name, or its directory's, stands for. */
  public List<@Nullable Object> partitionValues(String name, Session session) {
    return PartitionPaths.parse(ColumnDefinition.fields(partitionColumns), name, session)
        .orElseThrow(() -> new UserException(name + " is not a partition of " + key));
  }

  public TableDefinition withPartitions(Map<String, PartitionDefinition> newPartitions) {
    return new TableDefinition(
        key, columns, partitionColumns, format, location, managed, properties, newPartitions, keys);
  }

  public TableDefinition withKeys(List<KeyConstraint> newKeys) {
    return new TableDefinition(
        key, columns, partitionColumns, format, location, managed, properties, partitions, newKeys);
  }

  public TableDefinition withColumns(List<ColumnDefinition> newColumns) {
    return new TableDefinition(
        key, newColumns, partitionColumns, format, location, managed, properties, partitions, keys);
  }

  public TableDefinition withPlace(CatalogKey newKey, String newLocation, boolean newManaged) {
    return new TableDefinition(
        newKey,
        columns,
        partitionColumns,
        format,
        newLocation,
        newManaged,
        properties,
        partitions,
        keys);
  }

  public TableDefinition withProperties(FormatSpec newFormat, Map<String, String> newProperties) {
    return new TableDefinition(
        key,
        columns,
        partitionColumns,
        newFormat,
        location,
        managed,
        newProperties,
        partitions,
        keys);
  }
}
