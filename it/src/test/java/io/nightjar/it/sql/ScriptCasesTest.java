package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.RowMatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the whole scripts in {@code cases/}, each over a copy of its data, which it may change. */
class ScriptCasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TempDir Path work;

  static Stream<Arguments> cases() throws IOException {
    return Variant.times(SqlFilesTest.selected(CASES).stream());
  }

  @ParameterizedTest(name = "{0} {1}", allowZeroInvocations = true)
  @MethodSource("cases")
  void givesSparksAnswer(String name, Variant variant) throws IOException {
    Path folder = copy(CASES.resolve(name), work.resolve("case"));
    Outcome outcome =
        Outcome.run(
            work,
            variant,
            "-f",
            folder.resolve("script.sql").toString(),
            "-d",
            "DATA=" + Files.createDirectories(folder.resolve("data")),
            "-d",
            "OUT=" + Files.createDirectories(folder.resolve("out")));
    Path error = folder.resolve("expected-error");
    if (Files.exists(error)) {
      assertThat(outcome.unlessRefusedWith(Files.readAllLines(error))).isEmpty();
    } else {
      assertThat(outcome.status()).as(outcome.describe()).isZero();
      List<String> expected = Files.readAllLines(folder.resolve("expected.jsonl"));
      assertThat(RowMatcher.STRICT.difference(outcome.rows(), expected)).isEmpty();
    }
  }

  private static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Files.copy(path, to.resolve(from.relativize(path)));
      }
    }
    return to;
  }
}
