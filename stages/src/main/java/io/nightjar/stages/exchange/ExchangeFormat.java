package io.nightjar.stages.exchange;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/**
 * The layout of an exchange file: an Avro container with one record, a block of columns, in each of
 * its data blocks.
 *
 * <p>It is framed with Avro's encoder rather than {@code DataFileWriter}, which copies each block
 * twice and loads a JSON mapper, and whose reader allocates whatever a damaged length asks for.
 */
final class ExchangeFormat {
  static final String SCHEMA =
      """
      {"type":"record","name":"Block","namespace":"io.nightjar.exchange.v1","fields":[\
      {"name":"checksum","type":{"type":"fixed","name":"Crc32c","size":4}},\
      {"name":"columns","type":"bytes"}]}""";

  static final int BUFFER_BYTES = 16 << 10;

  private ExchangeFormat() {}

  static byte[] header(byte[] sync) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    encoder.writeFixed(DataFileConstants.MAGIC);
    encoder.writeMapStart();
    encoder.setItemCount(1);
    encoder.startItem();
    encoder.writeString(DataFileConstants.SCHEMA);
    encoder.writeString(SCHEMA);
    encoder.writeMapEnd();
    encoder.writeFixed(sync);
    return bytes.toByteArray();
  }

  /** The CRC-32C of a block, as the record stores it. */
  static byte[] checksum(byte[] block, int length) {
    CRC32C crc = new CRC32C();
    crc.update(block, 0, length);
    return ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array();
  }
}
