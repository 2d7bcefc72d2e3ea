package io.nightjar.it.peer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RowMatcherTest {
  @Test
  void comparesValuesInColumnOrder() {
    assertThat(
            matches(
                "{\"a\":1,\"a\":[2.50,{\"k\":null}],\"b\":null}", "[1,[2.5,{\"k\":null}],null]"))
        .isTrue();
    assertThat(matches("{\"a\":1,\"a\":2}", "[2,2]")).isFalse();
    assertThat(matches("[1]", "[\"1\"]")).isFalse();
    assertThat(matches("[1]", "[1,null]")).isFalse();
  }

  @Test
  void forgivesOnlyTheLastDigitsOfDoubles() {
    assertThat(matches("[0.30000000000000004]", "[0.3]")).isTrue();
    assertThat(matches("[0.3000001]", "[0.3]")).isFalse();
    assertThat(matches("[9223372036854775807]", "[9223372036854775806]")).isFalse();
    assertThat(matches("[1234567890123456789.01]", "[1234567890123456789.02]")).isFalse();
  }

  @Test
  void countsRepeatedRowsInAnyOrder() {
    List<String> rows = List.of("[1]", "[2]", "[1]");
    assertThat(RowMatcher.STRICT.differenceInAnyOrder(rows, List.of("[1]", "[1]", "[2]")))
        .isEmpty();
    assertThat(RowMatcher.STRICT.differenceInAnyOrder(rows, List.of("[1]", "[2]", "[2]")))
        .isPresent();
    assertThat(RowMatcher.STRICT.differenceInAnyOrder(rows, List.of("[1]", "[2]"))).isPresent();
  }

  private static boolean matches(String actual, String expected) {
    return RowMatcher.STRICT.difference(List.of(actual), List.of(expected)).isEmpty();
  }
}
