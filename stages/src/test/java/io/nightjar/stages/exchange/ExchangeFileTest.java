package io.nightjar.stages.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.Plans;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.manifest.LostOutputException;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.Manifests;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.profile.Profile;
import io.nightjar.stages.split.Piece;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExchangeFileTest {
  private final Configuration configuration = HadoopConfigurations.embedded();
  @TempDir Path directory;

  private Manifest write(String name, long[] values, int blockRows) throws IOException {
    ExchangeWriter writer =
        new ExchangeWriter(
            FileSystem.getLocal(configuration),
            HadoopConfigurations.hadoopPath(directory.resolve(name)),
            Plans.ONE_BIGINT);
    try (writer) {
      for (int from = 0; from < values.length; from += blockRows) {
        writer.write(Plans.longs(Arrays.copyOfRange(values, from, from + blockRows)));
      }
    }
    return new Manifest(
        "s1", "", List.of(writer.file()), new StageSize(0, 0), List.of(), Profile.EMPTY);
  }

  @Test
  void avroReadsTheFile() throws IOException {
    write("a", LongStream.range(0, 30).toArray(), 10);
    List<Object> firstValues = new ArrayList<>();
    try (DataFileReader<GenericRecord> reader =
        new DataFileReader<>(directory.resolve("a").toFile(), new GenericDatumReader<>())) {
      for (GenericRecord block : reader) {
        ByteBuffer columns = (ByteBuffer) block.get("columns");
        byte[] bytes = new byte[columns.remaining()];
        columns.get(bytes);
        firstValues.add(
            new BlockCodec(Plans.ONE_BIGINT).decode(bytes, 0, bytes.length).row(0).get(0));
      }
    }
    assertThat(firstValues).containsExactly(0L, 10L, 20L);
  }

  @Test
  void anyCutGivesEachRowOnce() throws IOException {
    long[] values = new Random(2).longs(100_000).toArray();
    Manifest manifest = write("a", values, 5000);
    OutputFile file = manifest.files().get(0);
    assertThat(file.segments()).hasSizeGreaterThan(2);
    assertThat(file.bytes()).isEqualTo(Files.size(directory.resolve("a")));
    for (OutputFile.Segment segment : file.segments()) {
      for (long cut = segment.offset() - 1; cut <= segment.offset() + 1; cut++) {
        List<Piece> pieces = List.of(new Piece(0, 0, cut), new Piece(0, cut, file.bytes() - cut));
        BatchSource source = ManifestReader.open(configuration, manifest, Plans.ONE_BIGINT, pieces);
        assertThat(Plans.rows(source).stream().mapToLong(row -> (Long) row.get(0)).toArray())
            .isEqualTo(values);
      }
    }
  }

  @Test
  void noDamagedBitChangesTheRows() throws IOException {
    long[] values = new Random(3).longs(12).toArray();
    Manifest manifest = write("a", values, 4);
    byte[] sound = Files.readAllBytes(directory.resolve("a"));
    int noticed = 0;
    for (int bit = 0; bit < sound.length * 8; bit++) {
      byte[] damaged = sound.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      Files.write(directory.resolve("a"), damaged);
      try {
        assertThat(Plans.values(configuration, manifest)).isEqualTo(values);
      } catch (LostOutputException e) {
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(values.length * Long.SIZE);
  }

  @Test
  void aTruncatedFileIsLost() throws IOException {
    Manifest manifest = write("a", new Random(4).longs(12).toArray(), 4);
    byte[] sound = Files.readAllBytes(directory.resolve("a"));
    for (int length = 0; length < sound.length; length++) {
      Files.write(directory.resolve("a"), Arrays.copyOf(sound, length));
      assertThatThrownBy(() -> Plans.values(configuration, manifest))
          .isInstanceOf(LostOutputException.class);
      assertThatThrownBy(() -> Manifests.checkFiles(configuration, manifest))
          .isInstanceOf(LostOutputException.class);
    }
  }

  @Test
  void anotherSoundFileInItsPlaceIsNoticed() throws IOException {
    Manifest manifest = write("a", new long[] {1, 2, 3}, 3);
    Manifest other = write("b", new long[] {4, 5, 6}, 3);
    Files.write(directory.resolve("a"), Files.readAllBytes(directory.resolve("b")));
    assertThatThrownBy(() -> Plans.values(configuration, manifest))
        .hasMessageContaining("stage s1 is lost")
        .hasMessageContaining("fails its checksum");
    assertThat(manifest.contentId())
        .isNotEqualTo(other.contentId())
        .isEqualTo(write("c", new long[] {1, 2, 3}, 3).contentId());
  }
}
