package io.nightjar.it.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of Spark's files of statements and their answers.
 *
 * @param name its path under {@code sql-tests/results}, without the extensions
 * @param settings the SET statements that Spark ran it under
 */
record GoldenFile(String name, List<String> settings, List<Entry> entries) {
  private static final Pattern ENTRY =
      Pattern.compile("(?s)(.*?)\n-- !query schema\n(.*?)\n-- !query output\n(.*)");
  private static final Pattern FAILURE =
      Pattern.compile("(org\\.apache|java)\\.[\\w.$]+(Exception|Error)\\w*");
  private static final Pattern REFUSAL =
      Pattern.compile(".*(Analysis|Parse|NoSuch\\w+|Exists|UnsupportedOperation)Exception");

  private static final String INTERNAL_ERROR = "\"sqlState\" : \"XX";

  /**
   * One statement.
   *
   * @param number its place in the file, from 1
   */
  record Entry(int number, String sql, String schema, List<String> output) {
    boolean failed() {
      return !output.isEmpty() && FAILURE.matcher(output.get(0)).matches();
    }

    /** Whether Spark would not or could not run it, as opposed to failing on a value. */
    boolean refused() {
      return failed()
          && (REFUSAL.matcher(output.get(0)).matches()
              || output.stream().anyMatch(line -> line.contains(INTERNAL_ERROR)));
    }
  }

  static GoldenFile read(Path root, String name) throws IOException {
    List<Entry> entries = new ArrayList<>();
    String text =
        new String(
            Files.readAllBytes(root.resolve("sql-tests/results/" + name + ".sql.out")), UTF_8);
    for (String block : text.split("(?m)^-- !query\n", -1)) {
      Matcher entry = ENTRY.matcher(block);
      if (entry.matches()) {
        entries.add(
            new Entry(entries.size() + 1, entry.group(1), entry.group(2), lines(entry.group(3))));
      }
    }
    List<String> settings =
        Files.readAllLines(root.resolve("sql-tests/inputs/" + name + ".sql")).stream()
            .filter(line -> line.startsWith("--SET "))
            .flatMap(line -> Arrays.stream(line.substring("--SET ".length()).split(",")))
            .map(setting -> "SET " + setting)
            .toList();
    return new GoldenFile(name, settings, entries);
  }

  /** The lines of an answer, less the blank ones at its ends and the spaces that end each. */
  static List<String> lines(String text) {
    return text.stripTrailing()
        .lines()
        .map(String::stripTrailing)
        .dropWhile(String::isEmpty)
        .toList();
  }
}
