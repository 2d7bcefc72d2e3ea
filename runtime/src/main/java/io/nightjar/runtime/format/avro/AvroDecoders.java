package io.nightjar.runtime.format.avro;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.BigEndianDecimals;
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
import io.nightjar.runtime.vector.WideVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;

/**
 * Builds, from a file's schema, the steps that decode its values into vectors of the declared
 * types.
 */
final class AvroDecoders {
  /** Appends one value. */
  interface ValueStep {
    void read(Decoder input, VectorBuilder target) throws IOException;
  }

  /** Appends one value to each of some columns. */
  interface RecordStep {
    void read(Decoder input, IntFunction<VectorBuilder> targets) throws IOException;
  }

  private final DataFile file;
  private ByteBuffer scratch = ByteBuffer.allocate(64);

  AvroDecoders(DataFile file) {
    this.file = file;
  }

  RecordStep record(String prefix, Schema schema, List<Field> wanted) {
    List<Schema.Field> stored = schema.getFields();
    List<String> names = stored.stream().map(AvroTypes::sqlName).toList();
    int[] targetOf = new int[stored.size()];
    Arrays.fill(targetOf, -1);
    ValueStep[] steps = new ValueStep[stored.size()];
    List<Integer> absent = new ArrayList<>();
    for (int target = 0; target < wanted.size(); target++) {
      Field field = wanted.get(target);
      int source = Schemas.indexOf(names, field.name());
      if (source < 0) {
        absent.add(target);
      } else if (targetOf[source] >= 0) {
        throw new UserException(
            "column "
                + prefix
                + field.name()
                + " of "
                + file.path()
                + " is declared twice; rename one");
      } else {
        targetOf[source] = target;
        steps[source] = value(prefix + field.name(), stored.get(source).schema(), field.type());
      }
    }
    int[] missing = absent.stream().mapToInt(Integer::intValue).toArray();
    return (input, targets) -> {
      for (int source = 0; source < steps.length; source++) {
        if (targetOf[source] < 0) {
          GenericDatumReader.skip(stored.get(source).schema(), input);
        } else {
          steps[source].read(input, targets.apply(targetOf[source]));
        }
      }
      for (int target : missing) {
        targets.apply(target).appendNull();
      }
    };
  }

  private ValueStep value(String path, Schema schema, DataType type) {
    Schema.Type stored = schema.getType();
    if (stored == Schema.Type.UNION) {
      return union(path, schema, type);
    }
    if (stored == Schema.Type.NULL) {
      return (input, target) -> target.appendNull();
    }
    if (stored == Schema.Type.RECORD && type.kind() == Kind.STRUCT) {
      RecordStep fields = record(path + ".", schema, type.fields());
      return (input, target) -> {
        fields.read(input, ((StructVector.Builder) target).fields()::get);
        ((StructVector.Builder) target).endStruct();
      };
    }
    if (stored == Schema.Type.ARRAY && type.kind() == Kind.ARRAY) {
      return items(value(path + "[]", schema.getElementType(), type.elementType()));
    }
    if (stored == Schema.Type.MAP && type.kind() == Kind.MAP) {
      ValueStep key = value(path + ".key", Schema.create(Schema.Type.STRING), type.keyType());
      ValueStep value = value(path + ".value", schema.getValueType(), type.valueType());
      return items(
          (input, target) -> {
            StructVector.Builder entries = (StructVector.Builder) target;
            key.read(input, entries.fields().get(0));
            value.read(input, entries.fields().get(1));
            entries.endStruct();
          });
    }
    return converted(path, schema, type);
  }

  /** Arrays and maps are laid out in the same blocks. */
  private static ValueStep items(ValueStep item) {
    return (input, target) -> {
      ArrayVector.Builder array = (ArrayVector.Builder) target;
      for (long count = input.readArrayStart(); count > 0; count = input.arrayNext()) {
        for (long i = 0; i < count; i++) {
          item.read(input, array.elements());
        }
      }
      array.endArray();
    };
  }

  private ValueStep union(String path, Schema union, DataType type) {
    List<Schema> members = AvroTypes.branches(union);
    boolean asStruct = members.size() > 1 && type.kind() == Kind.STRUCT;
    if (asStruct && type.fields().size() != members.size()) {
      throw Schemas.mismatch(file, path, AvroTypes.toSql(union), type);
    }
    ValueStep[] steps =
        union.getTypes().stream()
            .map(
                branch ->
                    asStruct && members.contains(branch)
                        ? member(path, branch, members.indexOf(branch), type)
                        : value(path, branch, type))
            .toArray(ValueStep[]::new);
    return (input, target) -> steps[input.readIndex()].read(input, target);
  }

  private ValueStep member(String path, Schema branch, int position, DataType struct) {
    ValueStep step = value(path, branch, struct.fields().get(position).type());
    return (input, target) -> {
      List<VectorBuilder> fields = ((StructVector.Builder) target).fields();
      for (int field = 0; field < fields.size(); field++) {
        if (field == position) {
          step.read(input, fields.get(field));
        } else {
          fields.get(field).appendNull();
        }
      }
      ((StructVector.Builder) target).endStruct();
    };
  }

  private ValueStep converted(String path, Schema schema, DataType type) {
    DataType stored = AvroTypes.toSql(schema);
    if (stored.isNested()) {
      throw Schemas.mismatch(file, path, stored, type);
    }
    ValueStep step = primitive(schema, stored);
    UnaryOperator<Vector> widening = Widenings.require(file, path, stored, type);
    if (Widenings.sharesValues(stored, type)) {
      return step;
    }
    return (input, target) -> {
      VectorBuilder one = VectorBuilder.create(stored, 1);
      step.read(input, one);
      target.appendRange(widening.apply(one.build()), 0, 1);
    };
  }

  private ValueStep primitive(Schema schema, DataType type) {
    return switch (schema.getType()) {
      case BOOLEAN ->
          (input, target) -> ((LongVector.Builder) target).appendLong(input.readBoolean() ? 1 : 0);
      case INT -> (input, target) -> ((LongVector.Builder) target).appendLong(input.readInt());
      case LONG -> {
        LongUnaryOperator toMicros = toMicros(AvroTypes.logicalName(schema));
        yield (input, target) ->
            ((LongVector.Builder) target).appendLong(toMicros.applyAsLong(input.readLong()));
      }
      case FLOAT ->
          (input, target) -> ((DoubleVector.Builder) target).appendDouble(input.readFloat());
      case DOUBLE ->
          (input, target) -> ((DoubleVector.Builder) target).appendDouble(input.readDouble());
      case ENUM -> {
        List<Bytes> symbols = schema.getEnumSymbols().stream().map(Bytes::of).toList();
        yield (input, target) -> target.append(symbols.get(input.readEnum()));
      }
      case FIXED -> {
        byte[] fixed = new byte[schema.getFixedSize()];
        yield (input, target) -> {
          input.readFixed(fixed);
          appendBytes(type, fixed, fixed.length, target);
        };
      }
      default ->
          (input, target) -> {
            scratch = input.readBytes(scratch);
            appendBytes(type, scratch.array(), scratch.limit(), target);
          };
    };
  }

  private static LongUnaryOperator toMicros(String logicalType) {
    if (logicalType.endsWith("timestamp-millis")) {
      return millis -> Math.multiplyExact(millis, 1000);
    }
    return logicalType.endsWith("timestamp-nanos")
        ? nanos -> Math.floorDiv(nanos, 1000)
        : LongUnaryOperator.identity();
  }

  private static void appendBytes(DataType type, byte[] data, int length, VectorBuilder target) {
    switch (type.storage()) {
      case LONG -> ((LongVector.Builder) target).appendLong(BigEndianDecimals.low(data, 0, length));
      case WIDE ->
          ((WideVector.Builder) target)
              .appendWide(
                  BigEndianDecimals.high(data, 0, length), BigEndianDecimals.low(data, 0, length));
      default -> ((BytesVector.Builder) target).appendBytes(data, 0, length);
    }
  }
}
