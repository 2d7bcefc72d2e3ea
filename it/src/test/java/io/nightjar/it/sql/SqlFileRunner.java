package io.nightjar.it.sql;

import io.nightjar.it.peer.RowMatcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Runs a {@link SqlFile} in as few scripts as it can, since each pays for a start of ZooKeeper. A
 * script ends at a statement that fails; the next one first repeats those that shape the session.
 */
final class SqlFileRunner {
  private static final String SEPARATOR = "SELECT 1 AS end_of_case";
  private static final String SEPARATOR_ROW = "{\"end_of_case\":1}";
  private static final Pattern SHAPES_SESSION =
      Pattern.compile("(?i)(SET|RESET|USE|DECLARE|CREATE (OR REPLACE )?(GLOBAL )?TEMP(ORARY)?)\\b");

  private final SqlFile file;
  private final Variant variant;
  private final Path work;
  private final List<String> session = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  SqlFileRunner(SqlFile file, Variant variant, Path work) {
    this.file = file;
    this.variant = variant;
    this.work = work;
  }

  /** A message for each statement that did not give what the file says. */
  List<String> faults() {
    List<SqlFile.Case> left = file.cases();
    while (!left.isEmpty()) {
      long count = left.stream().takeWhile(each -> !each.mustFail()).count();
      left = left.subList(run(left.subList(0, (int) Math.max(1, count))), left.size());
    }
    return faults;
  }

  /** Runs some cases as one script, and returns how many of them that settled. */
  private int run(List<SqlFile.Case> cases) {
    List<String> script = new ArrayList<>(session);
    cases.forEach(each -> script.addAll(List.of(sql(each), SEPARATOR)));
    Outcome outcome = Outcome.run(work, variant, "-e", String.join("\n;\n", script));
    if (cases.get(0).mustFail()) {
      report(cases.get(0), outcome.unlessRefusedWith(cases.get(0).expected()));
      return 1;
    }
    List<String> rows = outcome.rows();
    int passed = 0;
    for (int end = rows.indexOf(SEPARATOR_ROW); end >= 0; end = rows.indexOf(SEPARATOR_ROW)) {
      check(cases.get(passed++), rows.subList(0, end));
      rows = rows.subList(end + 1, rows.size());
    }
    if (passed == cases.size() && outcome.status() == 0) {
      return passed;
    }
    if (passed == 0 && cases.size() > 1) {
      // The script may have been refused as a whole, for any of its statements.
      return run(cases.subList(0, cases.size() / 2));
    }
    int failed = Math.min(passed, cases.size() - 1);
    report(cases.get(failed), Optional.of(outcome.describe()));
    return failed + 1;
  }

  private void check(SqlFile.Case statement, List<String> rows) {
    if (SHAPES_SESSION.matcher(statement.sql()).lookingAt() && rows.isEmpty()) {
      session.add(sql(statement));
    }
    report(
        statement,
        statement.isUnordered()
            ? RowMatcher.STRICT.differenceInAnyOrder(rows, statement.expected())
            : RowMatcher.STRICT.difference(rows, statement.expected()));
  }

  private void report(SqlFile.Case statement, Optional<String> fault) {
    fault.ifPresent(
        text -> faults.add(file.path().getFileName() + ":" + statement.line() + ": " + text));
  }

  private String sql(SqlFile.Case statement) {
    return file.sql(statement, work.resolve("out"));
  }
}
