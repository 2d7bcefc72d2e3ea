package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams a probe side past one table.
 *
 * <p>When the table is only part of the build side, probe rows carry one more column from pass to
 * pass, which says whether they have matched. Only the last pass gives them without a partner.
 */
final class ProbePass implements BatchSource {
  private final JoinLayout layout;
  private final JoinTable table;
  private final @Nullable RowFilter residual;
  private final BatchSource probe;
  private final boolean partOfBuild;
  private final @Nullable BatchSink nextPass;
  private final Candidates candidates;
  private final boolean[] buildMatched;
  private boolean[] probeMatched = {};
  private int[] selected = {};
  private @Nullable Batch current;
  private boolean probeEnded;
  private int nextLoneBuildRow;

  ProbePass(
      JoinLayout layout,
      JoinTable table,
      @Nullable RowFilter residual,
      BatchSource probe,
      boolean partOfBuild,
      @Nullable BatchSink nextPass) {
    this.layout = layout;
    this.table = table;
    this.residual = residual;
    this.probe = probe;
    this.partOfBuild = partOfBuild;
    this.nextPass = nextPass;
    candidates = new Candidates(table, !layout.givesPairs() && layout.tracksProbeRows());
    buildMatched = new boolean[layout.tracksBuildRows() ? table.payload().size() : 0];
    // With no key to match, the probe side is read only for rows that are given or passed on.
    probeEnded =
        table.index().size() == 0
            && !layout.givesLoneProbeRows(false)
            && !(partOfBuild && layout.tracksProbeRows());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (!probeEnded) {
      Batch output = current == null ? begin() : advance(current);
      if (output != null && output.size() > 0) {
        return output;
      }
    }
    return loneBuildRows();
  }

  @Override
  public void close() throws IOException {
    probe.close();
  }

  /** Looks up the next probe batch, and gives its whole output if there is a short way to it. */
  private @Nullable Batch begin() throws IOException {
    Batch batch = probe.next();
    if (batch == null) {
      probeEnded = true;
      return null;
    }
    Vector[] keys = new Vector[layout.probeKeys().size()];
    for (int key = 0; key < keys.length; key++) {
      keys[key] = batch.column(layout.probeKeys().get(key));
    }
    int found = candidates.find(Batch.of(batch.size(), keys));
    if (!partOfBuild && layout.keysSuffice() && layout.givesLoneProbeRows(true)) {
      return layout.output(take(batch, candidates.foundRows(), found), null, found);
    }
    if (!partOfBuild
        && residual == null
        && table.starts() == null
        && layout.givesPairs()
        && layout.tracksProbeRows()) {
      return withOptionalPartners(batch, found);
    }
    resetProbeMatches(batch);
    if (residual == null && !layout.givesPairs()) {
      markKeys(found);
      return finish(batch);
    }
    current = batch;
    return null;
  }

  /** Works through some of the current batch's pairs, or finishes it. */
  private @Nullable Batch advance(Batch batch) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the task was cancelled");
    }
    int count = candidates.next(probeMatched);
    if (count == 0) {
      current = null;
      return finish(batch);
    }
    int[] probeRows = candidates.probeRows();
    int[] buildRows = candidates.buildRows();
    if (residual != null) {
      count = applyResidual(residual, batch, probeRows, buildRows, count);
    }
    if (layout.tracksProbeRows()) {
      mark(probeMatched, probeRows, count);
    }
    if (layout.tracksBuildRows()) {
      mark(buildMatched, buildRows, count);
    }
    return layout.givesPairs() && count > 0
        ? layout.output(
            take(batch, probeRows, count), table.payload().take(buildRows, count), count)
        : null;
  }

  /** Moves the pairs that meet the condition to the front, and returns their number. */
  private int applyResidual(
      RowFilter condition, Batch batch, int[] probeRows, int[] buildRows, int pairCount) {
    int count = pairCount;
    if (!layout.givesPairs() && layout.tracksBuildRows()) {
      count = 0;
      for (int i = 0; i < pairCount; i++) {
        probeRows[count] = probeRows[i];
        buildRows[count] = buildRows[i];
        count += buildMatched[buildRows[i]] ? 0 : 1;
      }
    }
    if (count == 0) {
      return 0;
    }
    if (selected.length < count) {
      selected = new int[Math.max(count, Batch.TARGET_ROWS)];
    }
    Batch pairs =
        layout.residualInput(take(batch, probeRows, count), table.payload().take(buildRows, count));
    int kept = condition.select(pairs, selected);
    for (int i = 0; i < kept; i++) {
      probeRows[i] = probeRows[selected[i]];
      buildRows[i] = buildRows[selected[i]];
    }
    return kept;
  }

  /** Some probe rows. If they are all of them once each, their columns are not copied. */
  private Batch take(Batch batch, int[] rows, int count) {
    boolean whole = count == batch.size();
    if (table.starts() != null) {
      for (int i = 0; whole && i < count; i++) {
        whole = rows[i] == i;
      }
    }
    return whole ? batch : batch.take(Arrays.copyOf(rows, count), count);
  }

  /** An outer join to unique keys: the probe rows as they are, beside their partners or NULLs. */
  private Batch withOptionalPartners(Batch batch, int found) {
    int size = batch.size();
    int[] rows = candidates.foundRows();
    int[] ids = candidates.foundIds();
    if (layout.tracksBuildRows()) {
      mark(buildMatched, ids, found);
    }
    if (found == 0 || found == size) {
      return layout.output(batch, found == 0 ? null : table.payload().take(ids, size), size);
    }
    int[] partners = new int[size];
    boolean[] alone = new boolean[size];
    Arrays.fill(alone, true);
    for (int i = 0; i < found; i++) {
      partners[rows[i]] = ids[i];
      alone[rows[i]] = false;
    }
    List<Vector> payload = table.payload().take(partners, size).columns();
    payload.replaceAll(column -> Rows.withMoreNulls(column, alone));
    return layout.output(batch, Batch.of(size, payload), size);
  }

  private void resetProbeMatches(Batch batch) {
    probeMatched = new boolean[layout.tracksProbeRows() ? batch.size() : 0];
    if (batch.width() > layout.probeTypes().size()) {
      long[] earlier = ((LongVector) batch.column(batch.width() - 1)).values();
      for (int row = 0; row < probeMatched.length; row++) {
        probeMatched[row] = earlier[row] != 0;
      }
    }
  }

  /** Notes the matches of a semi or anti join on keys alone, which needs no pairs. */
  private void markKeys(int found) {
    if (layout.tracksProbeRows()) {
      mark(probeMatched, candidates.foundRows(), found);
      return;
    }
    int[] ids = candidates.foundIds();
    if (table.starts() == null) {
      mark(buildMatched, ids, found);
      return;
    }
    for (int i = 0; i < found; i++) {
      if (!buildMatched[table.start(ids[i])]) {
        Arrays.fill(buildMatched, table.start(ids[i]), table.end(ids[i]), true);
      }
    }
  }

  private static void mark(boolean[] flags, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      flags[rows[i]] = true;
    }
  }

  /** Gives the batch's rows that go without a partner, or hands the batch to the next pass. */
  private @Nullable Batch finish(Batch batch) throws IOException {
    if (nextPass != null) {
      long[] matched = new long[batch.size()];
      Arrays.setAll(matched, row -> probeMatched[row] ? 1 : 0);
      List<Vector> columns =
          new ArrayList<>(batch.columns().subList(0, layout.probeTypes().size()));
      columns.add(new LongVector(matched.length, null, matched));
      nextPass.write(Batch.of(matched.length, columns));
      return null;
    }
    if (!layout.tracksProbeRows()) {
      return null;
    }
    Batch lone = Rows.where(probeMatched, layout.givesLoneProbeRows(true), batch);
    return layout.output(lone, null, lone.size());
  }

  private @Nullable Batch loneBuildRows() {
    boolean wanted = layout.givesLoneBuildRows(true);
    int[] rows = new int[Math.min(Batch.TARGET_ROWS, buildMatched.length - nextLoneBuildRow)];
    int count = 0;
    int row = nextLoneBuildRow;
    for (; row < buildMatched.length && count < rows.length; row++) {
      rows[count] = row;
      count += buildMatched[row] == wanted ? 1 : 0;
    }
    nextLoneBuildRow = row;
    return count == 0 ? null : layout.output(null, table.payload().take(rows, count), count);
  }
}
