package io.nightjar.stages.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** Stands for one of the plan's splits, by its number. */
public final class NumberedSplit extends InputSplit implements Writable {
  private int number;
  private final long bytes;
  private final List<String> hosts;

  /** For Hadoop, which then reads the number. */
  public NumberedSplit() {
    this(0, 0, List.of());
  }

  public NumberedSplit(int number, long bytes, List<String> hosts) {
    this.number = number;
    this.bytes = bytes;
    this.hosts = hosts;
  }

  int number() {
    return number;
  }

  @Override
  public long getLength() {
    return bytes;
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(new String[0]);
  }

  @Override
  public void write(DataOutput output) throws IOException {
    output.writeInt(number);
  }

  @Override
  public void readFields(DataInput input) throws IOException {
    number = input.readInt();
  }
}
