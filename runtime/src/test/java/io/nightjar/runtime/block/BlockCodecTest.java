package io.nightjar.runtime.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.RandomRows;
import io.nightjar.runtime.vector.Vector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BlockCodecTest {
  @Test
  void givesBackAnyBatch() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      RandomRows data = new RandomRows(random);
      List<DataType> types = data.types(random.nextInt(5));
      BlockCodec codec = new BlockCodec(types);
      Batch batch = Batch.ofRows(types, data.rows(types, 1 + random.nextInt(200)));
      int[] taken = random.ints(random.nextInt(50), 0, batch.size()).toArray();
      for (Batch given : List.of(batch, batch.take(taken, taken.length))) {
        assertThat(Batches.rows(roundTrip(codec, given)))
            .as("seed %d", seed)
            .isEqualTo(Batches.rows(given));
      }
    }
  }

  @Test
  void packsLongsAndSmallWideDecimalsToTheirRange() {
    List<DataType> types = List.of(DataType.BIGINT, DataType.decimal(38, 0));
    List<List<Object>> rows =
        LongStream.range(0, 1000)
            .mapToObj(n -> List.<Object>of((1L << 50) + n, BigInteger.valueOf(n % 200 - 100)))
            .toList();
    assertThat(new BlockCodec(types).encode(Batch.ofRows(types, rows)).remaining())
        .isBetween(3000, 3050);
  }

  @Test
  void keepsADictionaryOnlyWhereItsEntriesRepeat() {
    BytesVector dictionary =
        (BytesVector)
            Vector.of(
                DataType.STRING, IntStream.range(0, 500).mapToObj(n -> Bytes.of("v" + n)).toList());
    BlockCodec codec = new BlockCodec(List.of(DataType.STRING));
    boolean[] nulls = new boolean[100];
    nulls[7] = true;
    for (int used : new int[] {3, 100, 40}) {
      int[] codes = IntStream.range(0, 100).map(row -> 499 - row % used).toArray();
      Batch batch = Batch.of(100, BytesVector.coded(100, nulls, dictionary, codes));
      Batch decoded = roundTrip(codec, batch);
      assertThat(Batches.rows(decoded)).isEqualTo(Batches.rows(batch));
      BytesVector.Coding coding = ((BytesVector) decoded.column(0)).coding();
      assertThat(coding == null ? 100 : coding.dictionary().size()).isEqualTo(used);
      assertThat(coding == null).isEqualTo(used == 100);
    }
  }

  @Test
  void refusesAnotherVersion() {
    assertThatThrownBy(() -> new BlockCodec(List.of()).decode(new byte[13], 0, 13))
        .hasMessageContaining("version 0");
  }

  private static Batch roundTrip(BlockCodec codec, Batch batch) {
    ByteBuffer block = codec.encode(batch);
    int length = block.remaining();
    byte[] data = new byte[3 + length];
    block.get(data, 3, length);
    return codec.decode(data, 3, length);
  }
}
