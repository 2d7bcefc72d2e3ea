package io.nightjar.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A partition of a table.
 *
 * @param name its values as Hive writes them in a path, such as {@code region=eu/day=2026-03-01}
 * @param location its directory, or null when that is its name under the table's directory
 */
public record PartitionDefinition(String name, @Nullable String location) {}
