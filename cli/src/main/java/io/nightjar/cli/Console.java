package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * Everything that a command has of the world around it.
 *
 * @param out takes rows, and must report a failure to write them
 * @param outIsTerminal whether rows are read by a person
 * @param errIsTerminal whether a line of progress can be redrawn
 */
public record Console(
    Map<String, String> environment,
    Path workingDirectory,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  /** The standard streams, in UTF-8 whatever the locale. */
  static Console ofProcess() {
    return new Console(
        System.getenv(),
        Path.of("").toAbsolutePath(),
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        isTerminal(1),
        isTerminal(2));
  }

  /** Streams that are no terminals, for a command that is called from Java. */
  public static Console of(Map<String, String> environment, OutputStream out, PrintStream err) {
    return new Console(environment, Path.of("").toAbsolutePath(), out, err, false, false);
  }

  /** {@code System.console()} cannot tell one stream from another. */
  private static boolean isTerminal(int descriptor) {
    try {
      String device = Path.of("/dev/fd/" + descriptor).toRealPath().toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException pipeOrClosed) {
      return false;
    }
  }

  void println(String line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
    out.flush();
  }
}
