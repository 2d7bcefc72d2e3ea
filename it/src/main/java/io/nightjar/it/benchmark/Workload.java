package io.nightjar.it.benchmark;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One script, which each engine runs in a fresh process. In its statements, {@code ${DATA}} is the
 * data directory and {@code ${OUT}} a directory to write.
 *
 * @param statements for Nightjar and Spark
 * @param duckDbStatements the same work for DuckDB; none if it cannot do it
 * @param queryNames names for the script's last statements, if each is to be timed
 * @param check a query with which DuckDB sums up what an engine wrote, outside the timing
 */
record Workload(
    String name,
    List<String> statements,
    List<String> duckDbStatements,
    List<String> queryNames,
    @Nullable String check) {}
