package io.nightjar.runtime.format.parquet;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Assembles arrays, maps and structs from the levels of their leaves. */
final class NestedReader implements ColumnReader {
  private final ParquetInput input;
  private final List<NestedLeaf> leaves = new ArrayList<>();
  private final Node root;

  /**
   * A part of the declared type that the file has.
   *
   * @param slotDefinition the level from which the innermost list around it has an element
   * @param leaf a leaf below it, whose levels give its shape
   * @param children null for a field that the file lacks
   */
  private record Node(
      FileColumn stored,
      DataType type,
      int slotDefinition,
      NestedLeaf leaf,
      List<@Nullable Node> children) {
    /** Whether an entry of the leaf's levels starts a value of this node, NULL or not. */
    boolean startsAt(int entry) {
      return leaf.repetitions[entry] <= stored.repetition()
          && leaf.definitions[entry] >= slotDefinition;
    }
  }

  NestedReader(ParquetInput input, FileColumn stored, DataType type) {
    this.input = input;
    this.root = plan(stored.name(), stored, type, 0);
  }

  private Node plan(String path, FileColumn stored, DataType type, int slotDefinition) {
    int firstLeaf = leaves.size();
    List<@Nullable Node> children = new ArrayList<>();
    if (stored.isLeaf()) {
      leaves.add(new NestedLeaf(input, path, stored, type));
    } else if (stored.type().kind() != type.kind() || stored.children().isEmpty()) {
      throw Schemas.mismatch(input.file(), path, stored.type(), type);
    } else if (type.kind() == Kind.ARRAY) {
      children.add(
          plan(path + "[]", stored.children().get(0), type.elementType(), stored.definition() + 1));
    } else if (type.kind() == Kind.MAP) {
      FileColumn entry = stored.children().get(0);
      // Writers name the key and the value as they like.
      DataType entryType =
          DataType.struct(
              List.of(
                  new Field(entry.children().get(0).name(), type.keyType()),
                  new Field(entry.children().get(1).name(), type.valueType())));
      children.add(plan(path, entry, entryType, stored.definition() + 1));
    } else {
      for (Field field : type.fields()) {
        children.add(
            stored
                .child(field.name())
                .map(child -> plan(path + "." + field.name(), child, field.type(), slotDefinition))
                .orElse(null));
      }
      if (leaves.size() == firstLeaf) {
        // No wanted field is stored, but some leaf has to say which structs are NULL.
        FileColumn any = stored.children().get(0);
        children.add(plan(path, any, any.type(), slotDefinition));
      }
    }
    return new Node(stored, type, slotDefinition, leaves.get(firstLeaf), children);
  }

  @Override
  public void start(RowGroup group) {
    leaves.forEach(leaf -> leaf.start(group));
  }

  @Override
  public Vector read(int count) throws IOException {
    return assemble(root, count);
  }

  private static Vector assemble(Node node, int rows) throws IOException {
    Vector values = node.stored().isLeaf() ? node.leaf().read(rows) : null;
    List<@Nullable Vector> parts = new ArrayList<>();
    for (Node child : node.children()) {
      parts.add(child == null ? null : assemble(child, rows));
    }
    int[] levels = slotLevels(node);
    if (values != null) {
      return FlatReader.spread(
          values, node.type(), levels, levels.length, node.stored().definition());
    }
    boolean[] nulls = nulls(levels, node.stored().definition());
    if (node.type().kind() != Kind.STRUCT) {
      return lists(node, levels.length, nulls, requireNonNull(parts.get(0)));
    }
    List<Vector> fields = new ArrayList<>();
    for (Field field : node.type().fields()) {
      Vector part = parts.get(fields.size());
      if (part != null && part.size() != levels.length) {
        throw new IllegalStateException("the fields of a struct differ in length");
      }
      fields.add(part == null ? Vector.repeat(field.type(), null, levels.length) : part);
    }
    return new StructVector(levels.length, nulls, fields);
  }

  /** The definition level of each of a node's values. */
  private static int[] slotLevels(Node node) {
    int[] levels = new int[node.leaf().entries];
    int size = 0;
    for (int entry = 0; entry < levels.length; entry++) {
      if (node.startsAt(entry)) {
        levels[size++] = node.leaf().definitions[entry];
      }
    }
    return size == levels.length ? levels : Arrays.copyOf(levels, size);
  }

  private static boolean @Nullable [] nulls(int[] levels, int defined) {
    boolean[] nulls = new boolean[levels.length];
    boolean any = false;
    for (int slot = 0; slot < levels.length; slot++) {
      nulls[slot] = levels[slot] < defined;
      any |= nulls[slot];
    }
    return any ? nulls : null;
  }

  private static Vector lists(Node node, int size, boolean @Nullable [] nulls, Vector elements) {
    Node item = requireNonNull(node.children().get(0));
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int slot = -1;
    int element = 0;
    for (int entry = 0; entry < node.leaf().entries; entry++) {
      if (node.startsAt(entry)) {
        starts[++slot] = element;
      }
      if (item.startsAt(entry)) {
        lengths[slot]++;
        element++;
      }
    }
    return new ArrayVector(size, nulls, elements, starts, lengths);
  }
}
