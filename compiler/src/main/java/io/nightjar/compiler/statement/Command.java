package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.runtime.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one statement asks the scheduler to print or publish. */
public sealed interface Command {
  /** Nothing to do: the statement changed only the script's own state, or has no effect here. */
  Command NOTHING = new Publish(List.of(), List.of(), List.of());

  /** Prints the rows of the exchange in which the plan ends. */
  record PrintQuery(List<Field> fields, QueryPlan plan) implements Command {}

  /** Runs a query, discards its rows, and prints what its stages did. */
  record PrintAnalysis(QueryPlan plan) implements Command {}

  /** Prints rows that are already known, with values boxed as their types' storage says. */
  record PrintRows(List<Field> fields, List<List<@Nullable Object>> rows) implements Command {}

  /** Prints an explanation: as plain lines for a person, or as one value named {@code plan}. */
  record PrintPlan(List<String> lines) implements Command {}

  /** Runs each plan, and stores the summaries that it gathers. */
  record Summarize(List<Summarizing> tables) implements Command {}

  /** Runs every write's plan, and then makes all of these changes take effect together. */
  record Publish(List<Write> writes, List<DirectoryChange> directories, List<CatalogChange> changes)
      implements Command {
    public static Publish of(CatalogChange change) {
      return new Publish(List.of(), List.of(), List.of(change));
    }
  }
}
