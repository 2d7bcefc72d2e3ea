package io.nightjar.stages.profile;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import io.nightjar.stages.shuffle.ShuffleReader;
import io.nightjar.stages.shuffle.ShuffleWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends each map task's profile through the shuffle to the first reducer. Such a map commits
 * nothing, and the shuffle already delivers the records of exactly one of its attempts.
 */
public final class MapProfiles {
  /** It sorts before the tags of rows, which a reducer need not read to their end. */
  public static final int TAG = -1;

  private static final List<DataType> TYPES = List.of(DataType.BINARY);

  private MapProfiles() {}

  public static void send(Profile profile, int mapTask, ShuffleWriter.Collector collector)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    profile.write(new DataOutputStream(bytes));
    Batch row = Batch.of(1, Vector.repeat(DataType.BINARY, Bytes.of(bytes.toByteArray()), 1));
    collector.collect(
        new ShuffleKey(0, TAG, mapTask, 0), new ShuffleBlock(new BlockCodec(TYPES), row));
  }

  /** What was sent to a reducer, which has read nothing yet. */
  public static Profile receive(ShuffleReader shuffle) throws IOException {
    List<Profile> profiles = new ArrayList<>();
    try (BatchSource rows = shuffle.open(new StageSource.Shuffled(TAG, TYPES))) {
      for (Batch row = rows.next(); row != null; row = rows.next()) {
        Bytes bytes = (Bytes) requireNonNull(row.row(0).get(0));
        profiles.add(Profile.read(new DataInputStream(new ByteArrayInputStream(bytes.toArray()))));
      }
    }
    return Profile.sum(profiles);
  }
}
