package io.nightjar.stages.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SplitPlannerTest {
  private static final long MEGABYTE = 1 << 20;

  private static List<Split> plan(int slots, List<Extent> extents) {
    return SplitPlanner.plan(List.of(extents), slots, MEGABYTE);
  }

  @Test
  void tinyFilesMakeOneTask() {
    assertThat(plan(8, Collections.nCopies(5, new Extent("f", 100, true)))).hasSize(1);
  }

  @Test
  void everyPlanHasATaskEvenWithNothingToRead() {
    assertThat(SplitPlanner.plan(List.of(List.of(), List.of()), 4, MEGABYTE))
        .extracting(Split::map)
        .containsExactly(0, 1);
  }

  @Test
  void tasksShrinkTowardsTheEnd() {
    List<Split> splits = plan(4, List.of(new Extent("f", 1000 * MEGABYTE, true)));
    assertThat(splits).hasSizeBetween(8, 32);
    assertThat(splits.get(splits.size() - 1).bytes()).isLessThan(splits.get(0).bytes() / 2);
  }

  @Test
  void theLargestRangeMakesABoundedNumberOfTasks() {
    List<Split> splits = plan(4, List.of(new Extent("", Long.MAX_VALUE, true)));
    assertThat(splits).hasSizeLessThan(21_000);
    assertThat(splits.stream().mapToLong(split -> split.pieces().get(0).length()).sum())
        .isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void piecesCoverEveryFileOnceAndInOrder() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      List<Extent> extents = new ArrayList<>();
      for (int file = random.nextInt(40); file >= 0; file--) {
        extents.add(
            new Extent("f", random.nextLong(1L << random.nextInt(32)), random.nextBoolean()));
      }
      int file = 0;
      long position = 0;
      for (Split split : plan(1 + random.nextInt(16), extents)) {
        assertThat(split.pieces()).isNotEmpty();
        for (Piece piece : split.pieces()) {
          assertThat(piece).isEqualTo(new Piece(file, position, piece.length()));
          position += piece.length();
          if (position == extents.get(file).length()) {
            file++;
            position = 0;
          } else {
            assertThat(extents.get(file).splittable()).isTrue();
          }
        }
      }
      assertThat(file).isEqualTo(extents.size());
    }
  }
}
