package io.nightjar.stages.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.profile.OperatorCounts;
import io.nightjar.stages.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestsTest {
  private static final Manifest MANIFEST =
      new Manifest(
          "s1",
          "job_1",
          List.of(
              new OutputFile("file:/ü/a", "day=ö", 7, 90, -5, List.of()),
              new OutputFile("file:/b", "", 1, 9, 3, List.of(new OutputFile.Segment(4, 5, 1, -1)))),
          new StageSize(8, 64),
          List.of(Bytes.of("sample")),
          new Profile(
              Map.of(
                  Profile.REDUCE,
                  new Profile.Tasks(
                      List.of(3L, 5L), 70, List.of(new OperatorCounts(8, 60, 2, false, true))))));

  private final Configuration configuration = HadoopConfigurations.embedded();
  @TempDir Path directory;

  private org.apache.hadoop.fs.Path file() {
    return Manifests.file(HadoopConfigurations.hadoopPath(directory));
  }

  private Manifest read() throws IOException {
    return Manifests.read(configuration, "s1", file().getParent());
  }

  @Test
  void isReadAsItWasWritten() throws IOException {
    Manifests.writeFile(FileSystem.getLocal(configuration), file(), MANIFEST);
    assertThat(read()).isEqualTo(MANIFEST);
  }

  @Test
  void isLostWhenMissingOrDamaged() throws IOException {
    assertThatThrownBy(this::read).hasMessageContaining("stage s1 is lost");
    Manifests.writeFile(FileSystem.getLocal(configuration), file(), MANIFEST);
    byte[] sound = Files.readAllBytes(directory.resolve("manifest"));
    for (int position = 0; position < sound.length; position++) {
      byte[] flipped = sound.clone();
      flipped[position] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, position))) {
        Files.write(directory.resolve("manifest"), damaged);
        assertThatThrownBy(this::read).isInstanceOf(LostOutputException.class);
      }
    }
  }

  @Test
  void isLostWhenOfAnotherVersion() throws IOException {
    new Envelope("NJMF", 1).write(FileSystem.getLocal(configuration), file(), output -> {});
    assertThatThrownBy(this::read)
        .isInstanceOf(LostOutputException.class)
        .hasMessageContaining("version 2");
  }
}
