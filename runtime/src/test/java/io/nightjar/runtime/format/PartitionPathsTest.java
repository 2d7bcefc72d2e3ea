package io.nightjar.runtime.format;

import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionPathsTest {
  private static final List<Field> COLUMNS = columns("day", DataType.DATE, "kind", DataType.STRING);

  @Test
  void escapesAsHiveDoes() {
    assertThat(
            PartitionPaths.format(COLUMNS, List.of(1L, Bytes.of("50% a/b=c:d+é")), Session.DEFAULT))
        .isEqualTo("day=1970-01-02/kind=50%25 a%2Fb%3Dc%3Ad+é");
    assertThat(PartitionPaths.format(COLUMNS, Arrays.asList(null, Bytes.EMPTY), Session.DEFAULT))
        .isEqualTo("day=__HIVE_DEFAULT_PARTITION__/kind=__HIVE_DEFAULT_PARTITION__");
  }

  @Test
  void parsesWhatItFormats() {
    for (int seed = 0; seed < 50; seed++) {
      RandomRows random = new RandomRows(seed, "a/%2F=:. \n*é😀");
      List<Field> schema = random.schema(3, 0);
      for (List<Object> values : rows(random.batch(schema, 20))) {
        assertThat(
                PartitionPaths.parse(
                    schema,
                    PartitionPaths.format(schema, values, Session.DEFAULT),
                    Session.DEFAULT))
            .contains(values);
      }
    }
  }

  @Test
  void tellsOtherDirectoriesFromBadValues() {
    assertThat(PartitionPaths.parse(COLUMNS, "DAY=1970-01-01/kind=100%", Session.DEFAULT))
        .contains(List.of(0L, Bytes.of("100%")));
    assertThat(PartitionPaths.parse(COLUMNS, "day=1970-01-01/_temporary", Session.DEFAULT))
        .isEmpty();
    assertThatThrownBy(() -> PartitionPaths.parse(COLUMNS, "day=soon/kind=a", Session.DEFAULT))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("day=soon");
  }
}
