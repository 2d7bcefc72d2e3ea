package io.nightjar.it.process;

import io.nightjar.it.peer.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts commands that share a state directory, and kills what is left of them when it closes. */
public final class Commands implements AutoCloseable {
  private final Path directory;
  private final Map<String, String> environment;
  private final List<Command> started = new ArrayList<>();
  private final Thread onSignal = new Thread(this::killAll);
  private boolean closed;

  /**
   * Uses none of the caller's own state, settings or cluster.
   *
   * @param directory takes the state directory and each command's output
   * @param environment further variables
   */
  public Commands(Path directory, Map<String, String> environment) throws IOException {
    this.directory = Files.createDirectories(directory);
    this.environment = environment;
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** The path of a launcher, such as {@code submit-query}. */
  public static String bin(String name) {
    return Checkout.current().root().resolve("bin").resolve(name).toString();
  }

  public Path state() {
    return directory.resolve("state");
  }

  /** Starts a launcher. */
  public Command launch(String name, String... arguments) throws IOException {
    return start(Stream.concat(Stream.of(bin(name)), Stream.of(arguments)).toList());
  }

  public synchronized Command start(List<String> command) throws IOException {
    if (closed) {
      throw new IOException("No more commands start in " + directory);
    }
    Path output = directory.resolve("command-" + started.size() + ".out");
    Path errors = directory.resolve("command-" + started.size() + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(errors.toFile());
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().put("NIGHTJAR_CONF_DIR", directory.toString());
    builder.environment().put("NIGHTJAR_STATE_DIR", state().toString());
    builder.environment().putAll(environment);
    Command next = new Command(builder.start(), output, errors);
    started.add(next);
    return next;
  }

  private synchronized void killAll() {
    closed = true;
    started.stream()
        .filter(command -> command.process().isAlive())
        .forEach(Command::killWithDescendants);
  }

  @Override
  public void close() {
    killAll();
    Runtime.getRuntime().removeShutdownHook(onSignal);
  }
}
