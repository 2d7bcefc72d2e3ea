package io.nightjar.scheduler.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.Tokens;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Opens Nightjar's tree in ZooKeeper, and makes its fixed nodes the first time. */
public final class Coordinators {
  private static final String FORMAT = "nightjar 1";
  private static final String EMBEDDED_ROOT = "/nightjar";

  private Coordinators() {}

  /** The ZooKeeper that the commands of one state directory share. */
  public static Coordinator embedded(
      java.nio.file.Path stateDirectory, RunSettings settings, DurableSteps steps)
      throws IOException {
    java.nio.file.Path directory = stateDirectory.resolve("zookeeper");
    Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return open(
        new EmbeddedConnector(directory, settings.duration(Setting.LEASE_TIMEOUT)),
        new Tree(EMBEDDED_ROOT, List.of()),
        "in " + directory,
        settings,
        steps);
  }

  /** An ensemble, to which the user is known by a secret that is kept in the state directory. */
  public static Coordinator ensemble(
      String user,
      DurableFiles files,
      Path stateDirectory,
      RunSettings settings,
      DurableSteps steps)
      throws IOException {
    String address = settings.text(Setting.ZOOKEEPER_CONNECT).orElseThrow();
    String root = settings.text(Setting.ZOOKEEPER_ROOT).orElse("/nightjar-" + nodeName(user));
    if (!root.matches("(/[^/]+)+")) {
      throw new UserException(Setting.ZOOKEEPER_ROOT.key() + " must be a path such as /nightjar");
    }
    Tree tree = new Tree(root, settings.list(Setting.ZOOKEEPER_SHARED_WITH));
    String credentials = nodeName(user) + ":" + secret(files, stateDirectory);
    return open(
        new EnsembleConnector(address, settings.duration(Setting.LEASE_TIMEOUT), credentials),
        tree,
        "at " + address,
        settings,
        steps);
  }

  /** Any text as one name, fit for ZooKeeper and for every file system. */
  public static String nodeName(String text) {
    return URLEncoder.encode(text, UTF_8).replace("*", "%2A").replaceFirst("^\\.", "%2E");
  }

  private static String secret(DurableFiles files, Path stateDirectory) throws IOException {
    Path file = new Path(stateDirectory, "credentials/zookeeper");
    if (!files.exists(file)) {
      files.makePrivateDirectory(stateDirectory);
      files.makePrivateDirectory(file.getParent());
      files.writeOnce(file, Tokens.secret().getBytes(UTF_8));
    }
    return new String(files.read(file).orElseThrow(), UTF_8).strip();
  }

  private static Coordinator open(
      Connector connector, Tree tree, String place, RunSettings settings, DurableSteps steps)
      throws IOException {
    Coordinator coordinator = new Coordinator(connector, tree, steps);
    try {
      if (!coordinator.reach(settings.duration(Setting.ZOOKEEPER_CONNECT_TIMEOUT))) {
        throw new IOException("ZooKeeper " + place + " does not answer");
      }
      if (!coordinator.exists("")) {
        coordinator.ensure(
            Change.create("", FORMAT),
            Change.create(Tree.RUNS, ""),
            Change.create(Tree.LOCKS, ""),
            Change.create(Tree.INTENTS, ""),
            Change.create(Tree.CATALOG, ""),
            Change.create(Tree.CATALOG + "/" + CatalogKey.DEFAULT_DATABASE, ""));
      }
      if (!coordinator.read("").map(Node::data).equals(Optional.of(FORMAT))) {
        throw new IOException(
            tree.root()
                + " in ZooKeeper "
                + place
                + " must be a new node under an existing one, or made by this version of Nightjar");
      }
      return coordinator;
    } catch (IOException | RuntimeException e) {
      coordinator.close();
      throw e;
    }
  }
}
