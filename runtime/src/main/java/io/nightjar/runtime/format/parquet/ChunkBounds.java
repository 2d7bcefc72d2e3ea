package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.nio.ByteBuffer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says about one primitive column of one row group. Bounds are boxed values of the
 * declared type, and null when unknown.
 *
 * @param nulls how many rows are NULL, or -1 when unknown
 */
record ChunkBounds(long rows, long nulls, @Nullable Object min, @Nullable Object max) {
  static ChunkBounds of(Footer footer, RowGroup group, Field column) {
    FileColumn leaf = footer.root().child(column.name()).orElse(null);
    if (leaf == null) {
      return new ChunkBounds(group.num_rows, group.num_rows, null, null);
    }
    ColumnMetaData chunk = leaf.isLeaf() ? group.columns.get(leaf.chunk()).meta_data : null;
    if (chunk == null || chunk.statistics == null) {
      return new ChunkBounds(group.num_rows, -1, null, null);
    }
    var statistics = chunk.statistics;
    // The old pair of bounds was compared as signed numbers, whatever the type.
    boolean old =
        !statistics.isSetMin_value()
            && (chunk.type == Type.INT32 || chunk.type == Type.INT64)
            && !LeafTypes.isUnsigned(leaf.element());
    return new ChunkBounds(
        group.num_rows,
        statistics.isSetNull_count() ? statistics.null_count : -1,
        decode(footer, leaf, column, old ? statistics.min : statistics.min_value),
        decode(footer, leaf, column, old ? statistics.max : statistics.max_value));
  }

  private static @Nullable Object decode(
      Footer footer, FileColumn leaf, Field column, @Nullable ByteBuffer encoded) {
    SchemaElement element = leaf.element();
    boolean variable = element.type == Type.BYTE_ARRAY;
    // These have no order, or not the order of their bytes.
    boolean unordered =
        element.type == Type.INT96
            || (element.type == Type.FIXED_LEN_BYTE_ARRAY
                && leaf.type().storage() == Storage.BYTES);
    if (encoded == null
        || unordered
        || (!variable && encoded.remaining() != PlainDecoders.width(element))) {
      return null;
    }
    // A copy, since threads share the footer and Thrift's getters change it.
    int length = encoded.remaining();
    byte[] bytes = new byte[length + PageBytes.PADDING];
    encoded.duplicate().get(bytes, 0, length);
    Vector physical =
        variable
            ? new BytesVector(1, null, bytes, new int[] {0}, new int[] {length})
            : PlainDecoders.create(element, new PageBytes(bytes, 0, length)).read(1);
    try {
      return LeafTypes.conversion(footer.file(), column.name(), leaf, column.type())
          .apply(physical)
          .get(0);
    } catch (ArithmeticException outOfRange) {
      return null;
    }
  }
}
