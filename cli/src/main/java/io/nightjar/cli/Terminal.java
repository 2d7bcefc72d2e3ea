package io.nightjar.cli;

import io.nightjar.catalog.JsonObject;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.RowPrinter;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.scheduler.run.RunObserver;
import io.nightjar.scheduler.storage.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a run to whoever started the command: rows on standard output, the rest on error. */
final class Terminal implements RunObserver, RunObserver.ResultPrinter {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int PROGRESS_WIDTH = 79;

  private final Console console;
  private final Format format;
  private final boolean quiet;
  private String shown = "";

  /** Without a format that can be printed, rows are a table for a person and TSV for a program. */
  Terminal(Console console, @Nullable Format format, boolean quiet) {
    this.console = console;
    this.quiet = quiet;
    Format byDefault = console.outIsTerminal() ? Format.TABLE : Format.TSV;
    this.format = format != null && format.isPrintable() ? format : byDefault;
  }

  @Override
  public Optional<ResultPrinter> printer() {
    return Optional.of(this);
  }

  @Override
  public BatchSink rows(List<Field> fields, Session session) throws IOException {
    return format == Format.TABLE
        ? new TablePrinter(fields, session, console.out())
        : RowPrinter.create(format.toString(), fields, console.out(), session);
  }

  @Override
  public void plan(List<String> lines) throws IOException {
    String text = String.join("\n", lines);
    console.println(format == Format.JSON ? Json.print(new JsonObject().with("plan", text)) : text);
  }

  @Override
  public synchronized void notice(String message) {
    if (!quiet) {
      progress("");
      console.err().println(message);
    }
  }

  @Override
  public synchronized void progress(String line) {
    if (!quiet && console.errIsTerminal() && !line.equals(shown)) {
      shown = line;
      console.err().print(CLEAR_LINE + line.substring(0, Math.min(line.length(), PROGRESS_WIDTH)));
      console.err().flush();
    }
  }
}
