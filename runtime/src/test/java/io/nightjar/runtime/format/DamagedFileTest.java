package io.nightjar.runtime.format;

import static io.nightjar.runtime.format.TestFiles.encode;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedFileTest {
  @TempDir Path directory;

  /**
   * Not every byte is under a checksum, so some changes go unseen. None may look like a bug or a
   * passing fault.
   */
  @ParameterizedTest
  @CsvSource({"parquet,snappy", "avro,snappy", "orc,zlib", "json,gzip"})
  void aChangedByteIsBlamedOnTheFile(String name, String compression) throws IOException {
    FileFormat format = format(name, "compression", compression);
    RandomRows rows = new RandomRows(2, "abc");
    List<Field> schema = rows.schema(4, 2);
    byte[] whole = encode(format, schema, rows.batch(schema, 60));
    Random random = new Random(1);
    int noticed = 0;
    for (int round = 0; round < 150; round++) {
      byte[] changed = whole.clone();
      changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
      DataFile file = save(directory, format.fileSuffix(), changed);
      Throwable failure = catchThrowable(() -> read(format, file, schema));
      if (failure != null) {
        assertThat(failure).isInstanceOf(UserException.class).hasMessageContaining(file.path());
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(30);
  }
}
