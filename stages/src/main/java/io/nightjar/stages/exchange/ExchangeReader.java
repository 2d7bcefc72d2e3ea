package io.nightjar.stages.exchange;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.manifest.LostOutputException;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.zip.CRC32C;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the segments that start in a byte range of an exchange file. It checks each block before it
 * decodes it, and each segment against the manifest before it gives the segment's last block.
 */
final class ExchangeReader implements BatchSource {
  private final Configuration configuration;
  private final String stageId;
  private final OutputFile file;
  private final BlockCodec codec;
  private final Deque<OutputFile.Segment> segments = new ArrayDeque<>();
  private final CRC32C segmentChecksum = new CRC32C();
  private @Nullable FSDataInputStream input;

  ExchangeReader(
      Configuration configuration,
      String stageId,
      OutputFile file,
      long start,
      long length,
      BlockCodec codec) {
    this.configuration = configuration;
    this.stageId = stageId;
    this.file = file;
    this.codec = codec;
    for (OutputFile.Segment segment : file.segments()) {
      if (segment.offset() >= start && segment.offset() < start + length) {
        segments.add(segment);
      }
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    OutputFile.Segment segment = segments.peek();
    if (segment == null) {
      return null;
    }
    try {
      if (input == null) {
        Path path = new Path(file.path());
        input = path.getFileSystem(configuration).open(path, ExchangeFormat.BUFFER_BYTES);
        input.seek(segment.offset());
      }
      byte[] block = readBlock(input, segment);
      return codec.decode(block, 0, block.length);
    } catch (InvalidNumberEncodingException e) {
      throw LostOutputException.classify(stageId, file.path(), damaged(segment));
    } catch (IOException e) {
      throw LostOutputException.classify(stageId, file.path(), e);
    }
  }

  private byte[] readBlock(FSDataInputStream stream, OutputFile.Segment segment)
      throws IOException {
    BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(stream, null);
    long records = decoder.readLong();
    decoder.readLong();
    byte[] checksum = new byte[Integer.BYTES];
    decoder.readFixed(checksum);
    long length = decoder.readLong();
    long room = segment.offset() + segment.bytes() - stream.getPos() - DataFileConstants.SYNC_SIZE;
    if (records != 1 || length < 0 || length > room) {
      throw damaged(segment);
    }
    byte[] block = new byte[(int) length];
    decoder.readFixed(block);
    decoder.readFixed(new byte[DataFileConstants.SYNC_SIZE]);
    if (!Arrays.equals(checksum, ExchangeFormat.checksum(block, block.length))) {
      throw damaged(segment);
    }
    segmentChecksum.update(checksum);
    if (length == room) {
      if ((int) segmentChecksum.getValue() != segment.checksum()) {
        throw damaged(segment);
      }
      segmentChecksum.reset();
      segments.remove();
    }
    return block;
  }

  private static StreamCorruptedException damaged(OutputFile.Segment segment) {
    return new StreamCorruptedException("fails its checksum after byte " + segment.offset());
  }

  @Override
  public void close() throws IOException {
    segments.clear();
    if (input != null) {
      input.close();
    }
  }
}
