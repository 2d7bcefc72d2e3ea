package io.nightjar.stages.shuffle;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.graph.StageSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.jspecify.annotations.Nullable;

/**
 * Gives a reducer's plan the rows of each tag. Pulling a later tag skips the rest of the others.
 */
public final class ShuffleReader {
  private static final int END = Integer.MAX_VALUE;

  private final ReduceContext<ShuffleKey, ShuffleBlock, ?, ?> context;
  private int wantedTag = Integer.MIN_VALUE;
  private int currentTag = Integer.MIN_VALUE;
  private Iterator<ShuffleBlock> blocks = Collections.emptyIterator();

  public ShuffleReader(ReduceContext<ShuffleKey, ShuffleBlock, ?, ?> context) {
    this.context = context;
  }

  public BatchSource open(StageSource.Shuffled source) {
    BlockCodec codec = new BlockCodec(source.types());
    return new BatchSource() {
      private boolean ended;

      @Override
      public @Nullable Batch next() throws IOException {
        ended = ended || !advanceTo(source.tag()) || !blocks.hasNext();
        return ended ? null : blocks.next().decode(codec);
      }
    };
  }

  private boolean advanceTo(int tag) throws IOException {
    if (tag < wantedTag) {
      throw new IllegalStateException("tag " + tag + " is read after tag " + wantedTag);
    }
    wantedTag = tag;
    try {
      while (currentTag < tag) {
        if (context.nextKey()) {
          currentTag = context.getCurrentKey().tag();
          blocks = context.getValues().iterator();
        } else {
          currentTag = END;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    return currentTag == tag;
  }
}
