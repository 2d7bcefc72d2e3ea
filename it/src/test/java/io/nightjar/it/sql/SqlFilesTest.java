package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the files in {@code sql/} whose names hold the regular expression {@code -Dsql}, or all. */
class SqlFilesTest {
  private static final Path FILES = Path.of("src/test/resources/sql");

  @TempDir Path work;

  static Stream<Arguments> files() throws IOException {
    return Variant.times(selected(FILES).stream().filter(name -> name.endsWith(".test")));
  }

  static List<String> selected(Path directory) throws IOException {
    try (Stream<Path> paths = Files.list(directory)) {
      return paths
          .map(path -> path.getFileName().toString())
          .filter(Pattern.compile(System.getProperty("sql", "")).asPredicate())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0} {1}", allowZeroInvocations = true)
  @MethodSource("files")
  void givesWhatTheFileSays(String name, Variant variant) throws IOException {
    List<String> faults =
        new SqlFileRunner(SqlFile.read(FILES.resolve(name)), variant, work).faults();
    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
  }
}
