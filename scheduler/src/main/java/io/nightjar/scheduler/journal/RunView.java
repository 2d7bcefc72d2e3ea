package io.nightjar.scheduler.journal;

import java.util.List;

/**
 * A run as it stood at one moment.
 *
 * @param owned whether a live process has its lease
 * @param statements those that have begun, in the script's order
 */
public record RunView(
    String id, RunRecord record, boolean owned, List<StatementRecord> statements) {
  public RunState state() {
    return record.state() == RunState.RUNNING && !owned ? RunState.INTERRUPTED : record.state();
  }

  public int statementsDone() {
    return (int) statements.stream().filter(StatementRecord::isDone).count();
  }
}
