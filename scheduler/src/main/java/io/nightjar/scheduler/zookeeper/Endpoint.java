package io.nightjar.scheduler.zookeeper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/**
 * How to reach the present host of embedded ZooKeeper. All of it changes with each host.
 *
 * @param hostLock the process lock that the host holds for as long as it has the port
 */
record Endpoint(int port, long hostLock, String secret) {
  private static final String FILE = "endpoint";

  static Optional<Endpoint> read(Path directory) throws IOException {
    try {
      List<String> lines = Files.readAllLines(directory.resolve(FILE));
      // A loss of power may leave it empty; the next host writes it anew.
      return lines.size() < 3
          ? Optional.empty()
          : Optional.of(
              new Endpoint(
                  Integer.parseInt(lines.get(0)), Long.parseLong(lines.get(1)), lines.get(2)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  void write(Path directory) throws IOException {
    Path draft = directory.resolve(FILE + ".new");
    Files.write(draft, List.of(Integer.toString(port), Long.toString(hostLock), secret));
    Files.move(draft, directory.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public String toString() {
    return "127.0.0.1:" + port;
  }
}
