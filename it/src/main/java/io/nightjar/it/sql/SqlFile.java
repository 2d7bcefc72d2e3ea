package io.nightjar.it.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A text file of statements and what each must give. {@code docs/testing.md} has the format. */
public record SqlFile(Path path, List<String> lines, List<Case> cases) {
  private static final String MARKER = "----";
  private static final Set<String> FLAGS = Set.of("unordered", "error", "own");

  /**
   * One statement.
   *
   * @param line where it starts, from 1
   * @param flags the words after its marker
   * @param expectedAt the index of the line after its marker, or -1 if it has none
   * @param expected rows, or texts that the error message must hold
   */
  public record Case(
      int line, String sql, Set<String> flags, int expectedAt, List<String> expected) {
    public boolean mustFail() {
      return flags.contains("error");
    }

    public boolean isUnordered() {
      return flags.contains("unordered");
    }

    /** Whether Nightjar departs from Spark here on purpose. */
    public boolean isOwn() {
      return flags.contains("own");
    }
  }

  public static SqlFile read(Path path) throws IOException {
    List<String> lines = Files.readAllLines(path);
    List<Case> cases = new ArrayList<>();
    int at = 0;
    while (at < lines.size()) {
      if (lines.get(at).isBlank() || lines.get(at).startsWith("-- ")) {
        at++;
        continue;
      }
      int start = at;
      at = find(lines, at, line -> line.endsWith(";") || line.startsWith(MARKER)) + 1;
      if (at > lines.size() || lines.get(at - 1).startsWith(MARKER)) {
        throw new IllegalArgumentException(
            path + ":" + (start + 1) + ": no line ends this with ';'");
      }
      String text = String.join("\n", lines.subList(start, at));
      String sql = text.substring(0, text.length() - 1);
      if (at == lines.size() || !lines.get(at).startsWith(MARKER)) {
        cases.add(new Case(start + 1, sql, Set.of(), -1, List.of()));
        continue;
      }
      Set<String> flags =
          Pattern.compile(" ").splitAsStream(lines.get(at)).skip(1).collect(Collectors.toSet());
      if (!FLAGS.containsAll(flags)) {
        throw new IllegalArgumentException(path + ":" + (at + 1) + ": the flags are " + FLAGS);
      }
      int expectedAt = at + 1;
      at = find(lines, expectedAt, String::isBlank);
      cases.add(new Case(start + 1, sql, flags, expectedAt, lines.subList(expectedAt, at)));
    }
    return new SqlFile(path, lines, cases);
  }

  /** A statement with {@code ${DATA}} and {@code ${OUT}} filled in. */
  public String sql(Case statement, Path out) {
    return statement
        .sql()
        .replace("${DATA}", path.toAbsolutePath().resolveSibling("data").toString())
        .replace("${OUT}", out.toString());
  }

  private static int find(List<String> lines, int from, Predicate<String> test) {
    return IntStream.range(from, lines.size())
        .filter(index -> test.test(lines.get(index)))
        .findFirst()
        .orElse(lines.size());
  }
}
