package io.nightjar.it.peer;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a process printed, and when.
 *
 * @param seconds from its start to its exit
 */
public record Transcript(List<Line> lines, double seconds) {
  private static final int ERROR_CHARACTERS = 2000;

  /** A line of standard output, and how long after the process's start it came. */
  public record Line(String text, double seconds) {}

  /** Runs a process to its end, which must be a success. Its standard error goes to a file. */
  public static Transcript of(ProcessBuilder builder, Path errors)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = builder.redirectError(errors.toFile()).start();
    List<Line> lines = new ArrayList<>();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      for (String text = output.readLine(); text != null; text = output.readLine()) {
        lines.add(new Line(text, secondsSince(start)));
      }
    }
    int status = process.waitFor();
    double seconds = secondsSince(start);
    if (status != 0) {
      String said = new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
      throw new IOException(
          "exit status "
              + status
              + ": "
              + said.substring(Math.max(0, said.length() - ERROR_CHARACTERS)));
    }
    return new Transcript(lines, seconds);
  }

  /** The lines of each statement of a {@link PeerScript}, the closing empty one included. */
  public List<List<Line>> byStatement() {
    List<List<Line>> statements = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < lines.size(); index++) {
      if (lines.get(index).text().isEmpty()) {
        statements.add(lines.subList(start, index + 1));
        start = index + 1;
      }
    }
    return statements;
  }

  /** The rows among some lines. */
  public static List<String> rows(List<Line> lines) {
    return lines.stream().map(Line::text).filter(text -> !text.isEmpty()).toList();
  }

  private static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
