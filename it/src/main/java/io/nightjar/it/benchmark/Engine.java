package io.nightjar.it.benchmark;

/** The engines that race. The first of them that finishes a workload gives its reference rows. */
enum Engine {
  SPARK("Spark"),
  DUCKDB("DuckDB"),
  NIGHTJAR("Nightjar");

  private final String title;

  Engine(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }
}
