package io.nightjar.scheduler.settings;

import io.nightjar.runtime.error.UserException;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Where a command finds its configuration and keeps its local files, as its environment says.
 *
 * @param localDirectory holds embedded ZooKeeper and temporary files; without a cluster, all state
 * @param hadoopDirectory a cluster's client configuration
 */
public record Installation(
    Path home, Path localDirectory, @Nullable Path siteDirectory, @Nullable Path hadoopDirectory) {
  private static final String SITE_FILE = "nightjar-site.xml";

  public static Installation of(Map<String, String> environment) {
    Path home =
        Objects.requireNonNullElse(
            directory(environment, "HOME"),
            Path.of(System.getProperty("user.home")).toAbsolutePath());
    return new Installation(
        home,
        Objects.requireNonNullElse(
            directory(environment, "NIGHTJAR_STATE_DIR"), home.resolve(".nightjar")),
        directory(environment, "NIGHTJAR_CONF_DIR"),
        directory(environment, "HADOOP_CONF_DIR"));
  }

  private static @Nullable Path directory(Map<String, String> environment, String name) {
    String value = environment.getOrDefault(name, "");
    return value.isEmpty() ? null : Path.of(value).toAbsolutePath().normalize();
  }

  /** The user as the cluster knows them, or else as this machine does. */
  public String user() throws IOException {
    return hasCluster()
        ? UserGroupInformation.getCurrentUser().getShortUserName()
        : System.getProperty("user.name");
  }

  public void makeLocalDirectory() throws IOException {
    String advice = ". Set NIGHTJAR_STATE_DIR to a directory of your own";
    try {
      if (!Files.isDirectory(localDirectory)) {
        Files.createDirectories(localDirectory);
        Files.setPosixFilePermissions(localDirectory, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (FileSystemException e) {
      throw new IOException("Cannot make the state directory " + localDirectory + advice, e);
    }
    if (!Files.isWritable(localDirectory)) {
      throw new IOException("Cannot write in the state directory " + localDirectory + advice);
    }
  }

  public boolean hasCluster() {
    return hadoopDirectory != null;
  }

  /** Where the site file is looked for. */
  public Optional<Path> siteFile() {
    return Optional.ofNullable(siteDirectory).map(directory -> directory.resolve(SITE_FILE));
  }

  /** Hadoop's configuration, overlaid with the site file. */
  public RunSettings readSettings() {
    Configuration configuration =
        hadoopDirectory == null
            ? HadoopConfigurations.embedded()
            : HadoopConfigurations.cluster(hadoopDirectory);
    // A signal's handler needs the file systems, which Hadoop's own handler would close under it.
    configuration.setBoolean("fs.automatic.close", false);
    Optional<Path> site = siteFile().filter(Files::exists);
    if (site.isPresent()) {
      readSiteFile(site.get())
          .forEach(entry -> configuration.set(entry.getKey(), entry.getValue()));
    }
    return new RunSettings(configuration);
  }

  private static Configuration readSiteFile(Path file) {
    try {
      Configuration site = new Configuration(false);
      site.addResource(file.toUri().toURL());
      site.size(); // Parses it.
      return site;
    } catch (IOException | RuntimeException e) {
      throw new UserException(file + " cannot be read: " + e.getMessage(), e);
    }
  }
}
