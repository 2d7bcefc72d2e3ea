package io.nightjar.runtime.operator.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.operator.TestTask;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.RandomRows;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  @Test
  void numbersKeysAsAMapDoes() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      RandomRows values = new RandomRows(random);
      List<DataType> types = values.types(1 + random.nextInt(seed % 10 == 0 ? 12 : 3));
      List<List<Object>> rows = values.rows(types, 400);
      KeyTable table = new KeyTable(types);
      Map<Object, Integer> expected = new LinkedHashMap<>();
      for (int from = 0; from < 300; from += 60) {
        List<List<Object>> part = rows.subList(from, from + 60);
        int[] ids = new int[60];
        table.add(Batch.ofRows(types, part), ids);
        part.forEach(row -> expected.putIfAbsent(TestTask.canonical(row), expected.size()));
        assertThat(ids)
            .as("seed %d", seed)
            .isEqualTo(part.stream().map(TestTask::canonical).mapToInt(expected::get).toArray());
      }
      table.seal();
      assertThat(find(table, Batch.ofRows(types, rows)))
          .isEqualTo(rows.stream().map(TestTask::canonical).map(expected::get).toList());
      assertThat(Batches.rows(table.keys(Rows.range(0, table.size()), table.size())))
          .isEqualTo(List.copyOf(expected.keySet()));
    }
  }

  @Test
  void followsChangingDictionariesAndRanges() {
    Random random = new Random(1);
    List<DataType> types = List.of(DataType.STRING, DataType.INT);
    List<Bytes> words =
        new ArrayList<>(Stream.of("a", "b", "a long word", "").map(Bytes::of).toList());
    BytesVector dictionary = (BytesVector) Vector.of(DataType.STRING, words);
    KeyTable table = new KeyTable(types);
    Map<Object, Integer> expected = new HashMap<>();
    for (int round = 0; round < 200; round++) {
      if (random.nextInt(5) == 0) {
        Collections.shuffle(words, random);
        dictionary = (BytesVector) Vector.of(DataType.STRING, words);
      }
      boolean[] nulls = new boolean[100];
      nulls[random.nextInt(100)] = true;
      long spread = round < 190 ? 1 + round / 20 : 1 << 20;
      Batch keys =
          Batch.of(
              100,
              BytesVector.coded(
                  100,
                  random.nextBoolean() ? nulls : null,
                  dictionary,
                  random.ints(100, 0, 4).toArray()),
              new LongVector(
                  100,
                  random.nextBoolean() ? nulls : null,
                  random.longs(100, -spread, spread).toArray()));
      int[] ids = new int[100];
      table.add(keys, ids);
      for (int row = 0; row < ids.length; row++) {
        // A row that the cache knows has an id already, so new ones still come in order.
        expected.putIfAbsent(keys.row(row), expected.size());
        assertThat(ids[row]).isEqualTo(expected.get(keys.row(row)));
      }
    }
  }

  @Test
  void keepsIdsWhileItChangesBetweenArrayAndTable() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      CodeTable table = new CodeTable();
      Map<Long, Integer> expected = new HashMap<>();
      for (int round = 0; round < 30; round++) {
        long spread = 1L << random.nextInt(4 + seed / 2);
        long[] codes =
            random.longs(random.nextInt(1500), 5_000_000 - spread, 5_000_000 + spread).toArray();
        int[] ids = new int[codes.length];
        table.add(codes, codes.length, ids);
        Arrays.stream(codes).forEach(code -> expected.putIfAbsent(code, expected.size()));
        assertThat(ids)
            .as("seed %d", seed)
            .isEqualTo(Arrays.stream(codes).mapToInt(expected::get).toArray());
      }
    }
  }

  @Test
  void tellsApartKeysWithOneHash() {
    List<DataType> types = List.of(DataType.BIGINT, DataType.BIGINT);
    // The second value cancels out what the first has done to the hash.
    List<List<Object>> rows = new ArrayList<>();
    for (long first = -100; first < -96; first++) {
      rows.add(List.of(first, KeyHashes.combine(0, first) + KeyHashes.SEED));
    }
    Batch colliding = Batch.ofRows(types, rows);
    assertThat(Arrays.stream(KeyHashes.of(colliding)).distinct()).hasSize(1);
    KeyTable table = new KeyTable(types);
    int[] ids = new int[5];
    table.add(colliding.take(new int[] {0, 1, 0, 2, 1}, 5), ids);
    table.seal();
    assertThat(ids).containsExactly(0, 1, 0, 2, 1);
    assertThat(find(table, colliding)).containsExactly(0, 1, 2, null);
  }

  @Test
  void hashesSpreadInTheirLowAndHighBits() {
    long[] values = new long[16_000];
    Arrays.setAll(values, row -> (long) row << 20);
    long[] hashes =
        KeyHashes.of(Batch.of(values.length, new LongVector(values.length, null, values)));
    for (int shift : new int[] {0, 30, 60}) {
      int[] counts = new int[16];
      Arrays.stream(hashes).forEach(hash -> counts[(int) (hash >>> shift) & 15]++);
      assertThat(Arrays.stream(counts)).allMatch(count -> count > 850 && count < 1150);
    }
  }

  private static List<Integer> find(KeyTable table, Batch keys) {
    int[] rows = new int[keys.size()];
    int[] ids = new int[keys.size()];
    int count = table.find(keys, new long[keys.size()], rows, ids);
    List<Integer> found = Arrays.asList(new Integer[keys.size()]);
    for (int i = 0; i < count; i++) {
      found.set(rows[i], ids[i]);
    }
    return found;
  }
}
