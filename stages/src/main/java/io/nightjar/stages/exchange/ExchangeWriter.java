package io.nightjar.stages.exchange;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes one exchange file, a block for each batch. */
public final class ExchangeWriter implements BatchSink {
  private static final long MIN_SEGMENT_BYTES = 256 << 10;
  // Segments grow with the file, so that a manifest stays small.
  private static final int SEGMENT_GROWTH_DIVISOR = 32;
  private static final int MAX_VARINT_BYTES = 5;

  private final Path path;
  private final BlockCodec codec;
  private final FSDataOutputStream output;
  private final BinaryEncoder encoder;
  private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
  private final List<OutputFile.Segment> segments = new ArrayList<>();
  private final CRC32C fileChecksum = new CRC32C();
  private final CRC32C segmentChecksum = new CRC32C();
  private long segmentStart;
  private long segmentRows;
  private long rows;

  public ExchangeWriter(FileSystem fileSystem, Path path, List<DataType> types) throws IOException {
    this.path = path;
    codec = new BlockCodec(types);
    ThreadLocalRandom.current().nextBytes(sync);
    byte[] header = ExchangeFormat.header(sync);
    output = fileSystem.create(path, false, ExchangeFormat.BUFFER_BYTES);
    encoder = EncoderFactory.get().directBinaryEncoder(output, null);
    output.write(header);
    segmentStart = header.length;
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // The codec's buffers start at their array's start.
  public void write(Batch batch) throws IOException {
    ByteBuffer block = codec.encode(batch);
    int length = block.remaining();
    byte[] checksum = ExchangeFormat.checksum(block.array(), length);
    int lengthBytes = BinaryData.encodeInt(length, new byte[MAX_VARINT_BYTES], 0);
    encoder.writeLong(1);
    encoder.writeLong((long) checksum.length + lengthBytes + length);
    encoder.writeFixed(checksum);
    encoder.writeBytes(block.array(), 0, length);
    encoder.writeFixed(sync);

    fileChecksum.update(checksum);
    segmentChecksum.update(checksum);
    segmentRows += batch.size();
    rows += batch.size();
    if (output.getPos() - segmentStart
        >= Math.max(MIN_SEGMENT_BYTES, segmentStart / SEGMENT_GROWTH_DIVISOR)) {
      endSegment();
    }
  }

  private void endSegment() {
    long bytes = output.getPos() - segmentStart;
    if (bytes > 0) {
      segments.add(
          new OutputFile.Segment(
              segmentStart, bytes, segmentRows, (int) segmentChecksum.getValue()));
      segmentStart += bytes;
      segmentRows = 0;
      segmentChecksum.reset();
    }
  }

  @Override
  public void close() throws IOException {
    endSegment();
    output.close();
  }

  /** The manifest's entry for the file, once it is closed. */
  public OutputFile file() {
    return new OutputFile(
        path.toString(),
        "",
        rows,
        segmentStart,
        (int) fileChecksum.getValue(),
        List.copyOf(segments));
  }
}
