package io.nightjar.it.sql;

import io.nightjar.cli.SubmitQuery;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a call of {@code submit-query} gave. It runs in this JVM, with real jobs and ZooKeeper. */
record Outcome(int status, List<String> rows, String errors) {
  /** Runs a script, keeping its state under {@code work}. */
  static Outcome run(Path work, Variant variant, String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--format", "json", "--quiet"));
    all.addAll(variant.arguments());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        SubmitQuery.run(
            all.toArray(new String[0]),
            Map.of("NIGHTJAR_STATE_DIR", work.resolve("state").toString()),
            out,
            new PrintStream(err, true, StandardCharsets.UTF_8));
    return new Outcome(
        status,
        out.toString(StandardCharsets.UTF_8).lines().toList(),
        err.toString(StandardCharsets.UTF_8));
  }

  /** What is wrong, unless the script was refused in a message that holds all of some texts. */
  Optional<String> unlessRefusedWith(List<String> texts) {
    String message = errors.toLowerCase(Locale.ROOT);
    boolean refused =
        status == 1
            && !message.contains("\tat ")
            && texts.stream().allMatch(text -> message.contains(text.toLowerCase(Locale.ROOT)));
    return refused
        ? Optional.empty()
        : Optional.of("wanted an error with " + texts + ", got " + describe());
  }

  String describe() {
    return "exit status " + status + ": " + errors.strip();
  }
}
