package io.nightjar.it.chaos;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A command that works in a directory of its own, which is kept only if something goes wrong. */
abstract class Experiment implements Callable<Integer> {
  @CommandLine.Spec CommandLine.Model.@Nullable CommandSpec specification;

  /** Throws a {@link CommandLine.ParameterException} for options that make no sense. */
  void checkOptions() {}

  /** Throws an {@link IOException} if a check fails. */
  abstract void run(Path directory) throws Exception;

  @Override
  public final Integer call() throws Exception {
    checkOptions();
    Path directory = Files.createTempDirectory("nightjar-chaos");
    try {
      run(directory);
    } catch (IOException e) {
      System.out.printf("FAILED: %s%nState and logs are kept in %s%n", e.getMessage(), directory);
      return 1;
    }
    MoreFiles.deleteRecursively(directory);
    System.out.println("PASSED");
    return 0;
  }

  final void requireOption(boolean valid, String rule) {
    if (!valid) {
      throw new CommandLine.ParameterException(
          Objects.requireNonNull(specification).commandLine(), rule);
    }
  }

  static void check(boolean holds, String fault) throws IOException {
    if (!holds) {
      throw new IOException(fault);
    }
  }

  /** Checks lines, and names the first that differs. */
  static void checkLines(String what, List<String> actual, List<String> expected)
      throws IOException {
    for (int line = 0; line < Math.max(actual.size(), expected.size()); line++) {
      String found = line < actual.size() ? actual.get(line) : "missing";
      String wanted = line < expected.size() ? expected.get(line) : "missing";
      check(
          found.equals(wanted),
          "%s: line %d is [%s], not [%s]".formatted(what, line + 1, found, wanted));
    }
  }

  static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
