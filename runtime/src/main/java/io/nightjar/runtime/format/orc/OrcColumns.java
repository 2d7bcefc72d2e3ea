package io.nightjar.runtime.format.orc;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.io.Widenings;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.jspecify.annotations.Nullable;

/** Plans how the library's reused vectors are copied into vectors of the declared types. */
record OrcColumns(DataFile file) {
  interface Copier {
    Vector copy(ColumnVector source, int count);
  }

  /** Copies columns, or the fields of a struct. */
  interface FieldCopier {
    List<Vector> copy(ColumnVector[] sources, int count);
  }

  /** A position of -1 stands for a field that the file lacks. */
  FieldCopier fields(String prefix, TypeDescription struct, List<Field> wanted, int[] positions) {
    List<Copier> copiers =
        IntStream.range(0, wanted.size())
            .mapToObj(
                index ->
                    positions[index] < 0
                        ? missing(wanted.get(index).type())
                        : value(
                            prefix + wanted.get(index).name(),
                            struct.getChildren().get(positions[index]),
                            wanted.get(index).type()))
            .toList();
    return (sources, count) ->
        IntStream.range(0, copiers.size())
            .mapToObj(
                index -> copiers.get(index).copy(sources[Math.max(0, positions[index])], count))
            .toList();
  }

  private static Copier missing(DataType type) {
    return (source, count) -> Vector.repeat(type, null, count);
  }

  private Copier value(String path, TypeDescription stored, DataType type) {
    Copier rows = rows(path, stored, type);
    return (source, count) -> {
      int distinct = source.isRepeating ? Math.min(1, count) : count;
      Vector values = rows.copy(source, distinct);
      return distinct == count ? values : values.take(new int[count], count);
    };
  }

  private Copier rows(String path, TypeDescription stored, DataType type) {
    Category category = stored.getCategory();
    if (category == Category.STRUCT && type.kind() == Kind.STRUCT) {
      int[] positions =
          type.fields().stream()
              .mapToInt(field -> Schemas.indexOf(stored.getFieldNames(), field.name()))
              .toArray();
      FieldCopier fields = fields(path + ".", stored, type.fields(), positions);
      return (source, count) ->
          new StructVector(
              count,
              nulls(source, count),
              fields.copy(((StructColumnVector) source).fields, count));
    }
    if (category == Category.LIST && type.kind() == Kind.ARRAY) {
      Copier items = value(path + "[]", stored.getChildren().get(0), type.elementType());
      return (source, count) -> {
        ListColumnVector lists = (ListColumnVector) source;
        return ranges(lists, count, items.copy(lists.child, itemCount(lists, count)));
      };
    }
    if (category == Category.MAP && type.kind() == Kind.MAP) {
      FieldCopier entries = fields(path + ".", stored, type.fields(), new int[] {0, 1});
      return (source, count) -> {
        MapColumnVector maps = (MapColumnVector) source;
        int items = itemCount(maps, count);
        return ranges(
            maps,
            count,
            new StructVector(
                items, null, entries.copy(new ColumnVector[] {maps.keys, maps.values}, items)));
      };
    }
    DataType storedType = OrcTypes.toSql(stored);
    UnaryOperator<Vector> widening = Widenings.require(file, path, storedType, type);
    return (source, count) -> widening.apply(primitives(source, count, storedType));
  }

  private static boolean @Nullable [] nulls(ColumnVector source, int count) {
    return source.noNulls ? null : Arrays.copyOf(source.isNull, count);
  }

  private static boolean isNull(ColumnVector source, int row) {
    return !source.noNulls && source.isNull[row];
  }

  private static int itemCount(MultiValuedColumnVector source, int count) {
    return IntStream.range(0, count)
        .map(row -> isNull(source, row) ? 0 : (int) (source.offsets[row] + source.lengths[row]))
        .max()
        .orElse(0);
  }

  private static Vector ranges(MultiValuedColumnVector source, int count, Vector items) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int row = 0; row < count; row++) {
      if (!isNull(source, row)) {
        starts[row] = (int) source.offsets[row];
        lengths[row] = (int) source.lengths[row];
      }
    }
    return new ArrayVector(count, nulls(source, count), items, starts, lengths);
  }

  private static Vector primitives(ColumnVector source, int count, DataType type) {
    if (source instanceof LongColumnVector longs) {
      return new LongVector(count, nulls(source, count), Arrays.copyOf(longs.vector, count));
    }
    if (source instanceof DoubleColumnVector doubles) {
      return new DoubleVector(count, nulls(source, count), Arrays.copyOf(doubles.vector, count));
    }
    VectorBuilder target = VectorBuilder.create(type, count);
    for (int row = 0; row < count; row++) {
      if (isNull(source, row)) {
        target.appendNull();
      } else if (source instanceof BytesColumnVector bytes) {
        ((BytesVector.Builder) target)
            .appendBytes(
                bytes.length[row] == 0 ? Bytes.EMPTY.data() : bytes.vector[row],
                bytes.length[row] == 0 ? 0 : bytes.start[row],
                bytes.length[row]);
      } else if (source instanceof TimestampColumnVector times) {
        ((LongVector.Builder) target)
            .appendLong(Math.floorDiv(times.time[row], 1000) * 1_000_000 + times.nanos[row] / 1000);
      } else {
        target.append(
            new BigInteger(
                ((DecimalColumnVector) source)
                    .vector[row]
                    .getHiveDecimal()
                    .bigIntegerBytesScaled(type.scale())));
      }
    }
    return target.build();
  }
}
