package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs as one vector for each field. The fields of a NULL struct may hold anything. */
public final class StructVector extends Vector {
  private final List<Vector> fields;

  public StructVector(int size, boolean @Nullable [] nulls, List<Vector> fields) {
    super(size, nulls);
    this.fields = fields;
  }

  public List<Vector> fields() {
    return fields;
  }

  @Override
  public StructVector withNulls(boolean @Nullable [] newNulls) {
    return new StructVector(size(), newNulls, fields);
  }

  @Override
  public long sizeInBytes() {
    return fields.stream().mapToLong(Vector::sizeInBytes).sum();
  }

  @Override
  Object boxed(int row) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (Vector field : fields) {
      values.add(field.get(row));
    }
    return values;
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new StructVector(
        count, takenNulls, fields.stream().map(field -> field.take(rows, count)).toList());
  }

  /**
   * Collects structs: append one value to each of {@link #fields}, then call {@link #endStruct}.
   */
  public static final class Builder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    public Builder(List<DataType> types, int capacity) {
      super(capacity);
      fields = types.stream().map(type -> create(type, capacity)).toList();
    }

    public List<VectorBuilder> fields() {
      return fields;
    }

    public void endStruct() {
      reserve(1);
    }

    @Override
    public void appendNull() {
      super.appendNull();
      fields.forEach(VectorBuilder::appendNull);
    }

    @Override
    void appendBoxed(Object value) {
      for (int field = 0; field < fields.size(); field++) {
        fields.get(field).append(((List<?>) value).get(field));
      }
      endStruct();
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      for (int field = 0; field < fields.size(); field++) {
        fields.get(field).appendRange(((StructVector) source).fields.get(field), from, count);
      }
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      for (int field = 0; field < fields.size(); field++) {
        fields.get(field).appendRows(((StructVector) source).fields.get(field), rows, from, count);
      }
    }

    @Override
    void resize(int capacity) {}

    @Override
    public long sizeInBytes() {
      return fields.stream().mapToLong(VectorBuilder::sizeInBytes).sum();
    }

    @Override
    public StructVector build() {
      return new StructVector(
          size(), nulls(), fields.stream().<Vector>map(VectorBuilder::build).toList());
    }
  }
}
