package io.nightjar.stages.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopConfigurationsTest {
  @TempDir Path directory;

  private org.apache.hadoop.fs.Path path(String name) {
    return HadoopConfigurations.hadoopPath(directory.resolve(name));
  }

  @Test
  void localFilesHaveTheirPermissionsAndNoChecksumFiles() throws IOException {
    FileSystem files = FileSystem.getLocal(HadoopConfigurations.embedded());
    try (OutputStream output = files.create(path("a 12:30"))) {
      output.write(1);
    }
    files.setPermission(path("a 12:30"), new FsPermission((short) 0640));
    assertThat(files.rename(path("a 12:30"), path("b%20:c"))).isTrue();

    assertThat(directory.toFile().list()).containsExactly("b%20:c");
    assertThat(Files.getPosixFilePermissions(directory.resolve("b%20:c")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    FileStatus status = files.listStatus(path(""))[0];
    assertThat(status.getPermission().toShort()).isEqualTo((short) 0640);
    assertThat(status.getLen()).isEqualTo(1);
    assertThat(status.getOwner()).isEqualTo(Files.getOwner(directory).getName());
    assertThatThrownBy(() -> files.getFileStatus(path("b%20:c/below")))
        .isInstanceOf(FileNotFoundException.class);
  }

  @Test
  void newDirectoriesKeepHandingTheirGroupDown() throws IOException {
    Files.setAttribute(directory, "unix:mode", 02770);
    FileSystem.getLocal(HadoopConfigurations.embedded())
        .mkdirs(path("table"), new FsPermission((short) 0750));
    assertThat((int) Files.getAttribute(directory.resolve("table"), "unix:mode") & 07777)
        .isEqualTo(02750);
  }

  @Test
  void jobsInheritOoziesTagsAndTokens() throws IOException {
    Path action =
        Files.writeString(
            directory.resolve("action.xml"),
            """
            <configuration><property>
              <name>oozie.child.mapreduce.job.tags</name><value>oozie-123</value>
            </property></configuration>
            """);
    Configuration configuration = HadoopConfigurations.minimal();
    configuration.set("mapreduce.job.tags", "nightly");
    HadoopConfigurations.inheritFromOozie(
        configuration,
        Map.of("OOZIE_ACTION_CONF_XML", action.toString(), "HADOOP_TOKEN_FILE_LOCATION", "/t"));
    assertThat(configuration.get("mapreduce.job.tags")).isEqualTo("nightly,oozie-123");
    assertThat(configuration.get("mapreduce.job.credentials.binary")).isEqualTo("/t");
  }

  @Test
  void aWrongConfigurationDirectoryIsRefused() {
    assertThatThrownBy(() -> HadoopConfigurations.cluster(directory.resolve("none")))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("HADOOP_CONF_DIR");
  }
}
