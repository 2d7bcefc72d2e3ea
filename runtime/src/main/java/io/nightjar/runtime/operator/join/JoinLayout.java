package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a join finds each column. The build side is cut down to the columns that are needed, and of
 * those its table keeps only the payload: what the residual condition or the output reads.
 */
final class JoinLayout {
  private final PlanNode.HashJoin node;
  private final List<DataType> probeTypes;
  private final List<Integer> buildColumns = new ArrayList<>();
  private final List<DataType> buildTypes;
  private final int payloadWidth;
  private final List<Integer> probeKeys;
  private final List<Integer> buildKeys;
  // These number the probe side's columns, then the payload's.
  private final List<Integer> outputs;
  private final List<Integer> residualColumns;
  private final @Nullable Expr residual;
  private final List<DataType> outputTypes;
  private final boolean givesOnlyProbeColumns;

  JoinLayout(PlanNode.HashJoin node) {
    this.node = node;
    probeTypes = node.probe().types();
    outputTypes = node.types();
    outputs = node.outputs().stream().map(this::place).toList();
    givesOnlyProbeColumns = outputs.stream().allMatch(column -> column < probeTypes.size());
    Expr condition = node.residual();
    List<Integer> read =
        condition == null ? List.of() : Exprs.columns(condition).stream().boxed().toList();
    residualColumns = read.stream().map(this::place).toList();
    residual = condition == null ? null : Exprs.remap(condition, read::indexOf);
    payloadWidth = buildColumns.size();
    probeKeys = node.keys().stream().map(PlanNode.JoinKey::probeColumn).toList();
    buildKeys = node.keys().stream().map(key -> keep(key.buildColumn())).toList();
    buildTypes = buildColumns.stream().map(node.build().types()::get).toList();
  }

  /** What makes two joins' tables the same. */
  private record TableIdentity(
      PlanNode build,
      List<Integer> columns,
      int payloadWidth,
      List<Integer> keys,
      List<Boolean> nullSafe,
      boolean keysSuffice) {}

  Object tableIdentity() {
    List<Boolean> nullSafe = node.keys().stream().map(PlanNode.JoinKey::nullSafe).toList();
    return new TableIdentity(
        node.build(), buildColumns, payloadWidth, buildKeys, nullSafe, keysSuffice());
  }

  List<DataType> probeTypes() {
    return probeTypes;
  }

  List<Integer> probeKeys() {
    return probeKeys;
  }

  /** The columns of the build plan that are needed, payload first. */
  List<Integer> buildColumns() {
    return buildColumns;
  }

  List<DataType> buildTypes() {
    return buildTypes;
  }

  int payloadWidth() {
    return payloadWidth;
  }

  /** The keys' places among the needed build columns. */
  List<Integer> buildKeys() {
    return buildKeys;
  }

  List<DataType> keyTypes() {
    return buildKeys.stream().map(buildTypes::get).toList();
  }

  boolean isNullSafe(int key) {
    return node.keys().get(key).nullSafe();
  }

  /** The residual condition, over a batch of {@link #residualInput}. */
  @Nullable Expr residual() {
    return residual;
  }

  boolean givesPairs() {
    return switch (node.kind()) {
      case INNER, PROBE_OUTER, BUILD_OUTER, FULL_OUTER -> true;
      default -> false;
    };
  }

  /** Whether probe rows with a match, or those without, are given with no partner. */
  boolean givesLoneProbeRows(boolean matched) {
    return switch (node.kind()) {
      case PROBE_SEMI -> matched;
      case PROBE_ANTI, PROBE_OUTER, FULL_OUTER -> !matched;
      default -> false;
    };
  }

  /** Whether build rows with a match, or those without, are given with no partner. */
  boolean givesLoneBuildRows(boolean matched) {
    return switch (node.kind()) {
      case BUILD_SEMI -> matched;
      case BUILD_ANTI, BUILD_OUTER, FULL_OUTER -> !matched;
      default -> false;
    };
  }

  boolean tracksProbeRows() {
    return givesLoneProbeRows(true) || givesLoneProbeRows(false);
  }

  boolean tracksBuildRows() {
    return givesLoneBuildRows(true) || givesLoneBuildRows(false);
  }

  /** Whether nothing matters of the build side but which keys it has. */
  boolean keysSuffice() {
    return !givesPairs() && tracksProbeRows() && residual == null;
  }

  Batch residualInput(Batch probe, Batch payload) {
    Vector[] columns = new Vector[residualColumns.size()];
    for (int index = 0; index < columns.length; index++) {
      int column = residualColumns.get(index);
      columns[index] =
          column < probeTypes.size()
              ? probe.column(column)
              : payload.column(column - probeTypes.size());
    }
    return Batch.of(probe.size(), columns);
  }

  /** The output for rows side by side. A side that is absent gives NULLs. */
  Batch output(@Nullable Batch probe, @Nullable Batch payload, int size) {
    if (probe != null && givesOnlyProbeColumns) {
      return probe.project(outputs);
    }
    Vector[] columns = new Vector[outputs.size()];
    for (int index = 0; index < columns.length; index++) {
      int column = outputs.get(index);
      boolean fromProbe = column < probeTypes.size();
      Batch side = fromProbe ? probe : payload;
      columns[index] =
          side == null
              ? Vector.repeat(outputTypes.get(index), null, size)
              : side.column(fromProbe ? column : column - probeTypes.size());
    }
    return Batch.of(size, columns);
  }

  /** Finds one of the plan's columns a place, on the probe side if it has the same value. */
  private int place(int pairColumn) {
    int buildColumn = pairColumn - probeTypes.size();
    if (buildColumn < 0) {
      return pairColumn;
    }
    for (PlanNode.JoinKey key : node.keys()) {
      if (node.kind() == PlanNode.JoinKind.INNER
          && key.buildColumn() == buildColumn
          && probeTypes.get(key.probeColumn()).storage() == Storage.LONG) {
        return key.probeColumn();
      }
    }
    return probeTypes.size() + keep(buildColumn);
  }

  private int keep(int buildColumn) {
    if (!buildColumns.contains(buildColumn)) {
      buildColumns.add(buildColumn);
    }
    return buildColumns.indexOf(buildColumn);
  }
}
