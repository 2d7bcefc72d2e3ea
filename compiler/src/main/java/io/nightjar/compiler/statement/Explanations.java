package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import java.util.ArrayList;
import java.util.List;

/** Says what a command would do. */
final class Explanations {
  private Explanations() {}

  static List<String> of(Command command) {
    if (command instanceof Command.PrintQuery query) {
      return query.plan().explain();
    } else if (command instanceof Command.PrintAnalysis analysis) {
      return analysis.plan().explain();
    }
    List<String> lines = new ArrayList<>();
    if (command instanceof Command.Summarize summarize) {
      for (Summarizing table : summarize.tables()) {
        lines.add("Summarize " + table.target());
        lines.addAll(table.plan().explain());
      }
    } else if (command instanceof Command.Publish publish) {
      for (Write write : publish.writes()) {
        lines.add(
            (write.mode() == Write.Mode.OVERWRITE
                    ? "Overwrite "
                    : write.mode() == Write.Mode.APPEND ? "Append to " : "Write ")
                + (write.partitioned() == null ? "" : "partitions of ")
                + write.target());
        lines.addAll(write.plan().explain());
      }
      publish
          .directories()
          .forEach(
              change ->
                  lines.add(change.getClass().getSimpleName() + " directory " + change.location()));
      publish
          .changes()
          .forEach(
              change ->
                  lines.add(
                      (change instanceof CatalogChange.Partitions
                              ? "Change the partitions"
                              : change.getClass().getSimpleName() + " the definition")
                          + " of "
                          + change.key()));
    }
    return lines.isEmpty() ? List.of("No stage runs and nothing is published") : lines;
  }
}
