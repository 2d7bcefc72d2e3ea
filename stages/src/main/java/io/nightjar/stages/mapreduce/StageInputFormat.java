package io.nightjar.stages.mapreduce;

import io.nightjar.stages.split.Piece;
import io.nightjar.stages.split.Split;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each map task the number of its split, and tells YARN which hosts hold its data. */
public final class StageInputFormat extends InputFormat<IntWritable, NullWritable> {
  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    Configuration configuration = context.getConfiguration();
    List<InputSplit> splits = new ArrayList<>();
    for (Split split : TaskHosts.of(configuration).plan().splits()) {
      // Hadoop numbers tasks by falling length, so this length makes its numbers ours.
      int length = Integer.MAX_VALUE - splits.size();
      splits.add(new NumberedSplit(splits.size(), length, hostsOf(split, configuration)));
    }
    return splits;
  }

  private static List<String> hostsOf(Split split, Configuration configuration) throws IOException {
    if (split.firstPath().isEmpty()) {
      return List.of();
    }
    Path path = new Path(split.firstPath());
    Piece piece = split.pieces().get(0);
    try {
      BlockLocation[] blocks =
          path.getFileSystem(configuration)
              .getFileBlockLocations(path, piece.start() + piece.length() / 2, 1);
      return blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
    } catch (FileNotFoundException e) {
      // The task will report it, as the right kind of failure.
      return List.of();
    }
  }

  @Override
  public RecordReader<IntWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new NumberReader(((NumberedSplit) split).number());
  }

  private static final class NumberReader extends RecordReader<IntWritable, NullWritable> {
    private final int number;
    private int calls;

    NumberReader(int number) {
      this.number = number;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() {
      return ++calls == 1;
    }

    @Override
    public IntWritable getCurrentKey() {
      return new IntWritable(number);
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return calls > 1 ? 1 : 0;
    }

    @Override
    public void close() {}
  }
}
