package io.nightjar.scheduler.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.catalog.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScopeTest {
  private static Scope writing(String... names) {
    return Scope.writing(List.of(names));
  }

  @Test
  void ancestorsConflictAndNeighboursDoNot() {
    assertThat(writing("file:/t").conflictsWith(writing("file:/t/day=1"))).isTrue();
    assertThat(writing("file:/t/day=1").conflictsWith(Scope.reading(List.of("file:/")))).isTrue();
    assertThat(writing("file:/t/day=1").conflictsWith(writing("file:/t/day=10"))).isFalse();
    assertThat(writing("hdfs://a/t").conflictsWith(writing("hdfs://b/t"))).isFalse();
  }

  @Test
  void readersShare() {
    Scope reader = Scope.reading(List.of("file:/t"));
    assertThat(reader.conflictsWith(reader)).isFalse();
    assertThat(reader.covers(writing("file:/t"))).isFalse();
    assertThat(writing("file:/t").covers(reader)).isTrue();
  }

  @Test
  void manyPartitionsWidenToTheirTableAndNoFurther() throws IOException {
    Scope many =
        Scope.writing(
            IntStream.range(0, 100_000).mapToObj(day -> "file:/db/t/day=" + day).toList());
    Scope bounded = Scope.fromJson(JsonObject.parse(many.bounded().toJson().toBytes()));
    assertThat(bounded).isEqualTo(writing("file:/db/t"));
    assertThat(bounded.covers(many)).isTrue();
  }
}
