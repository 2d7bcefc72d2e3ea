package io.nightjar.it.peer;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Work for another engine's process, handed over as a JSON file. The process prints each
 * statement's rows as Nightjar's {@code json} format does, and then an empty line.
 *
 * @param settings the engine's own configuration
 * @param statements for Spark, an empty one prints nothing, drops every table and database, and
 *     starts a new session
 * @param keepGoing whether a statement that fails prints a line of {@code !} and its message, and
 *     lets the next one run
 */
public record PeerScript(Map<String, String> settings, List<String> statements, boolean keepGoing) {
  public static PeerScript read(Path file) throws IOException {
    return new ObjectMapper().readValue(file.toFile(), PeerScript.class);
  }

  public Path write(Path file) throws IOException {
    new ObjectMapper().writeValue(file.toFile(), this);
    return file;
  }
}
