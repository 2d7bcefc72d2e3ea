package io.nightjar.stages.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The frame of a small stored file: four letters that say what it is, a version, the content, and a
 * CRC-32C of all that.
 */
public record Envelope(String magic, int version) {
  /** Writes a file's content. */
  public interface Content {
    void writeTo(DataOutputStream output) throws IOException;
  }

  public void write(FileSystem fileSystem, Path file, Content content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream data = new DataOutputStream(bytes);
    data.write(header());
    content.writeTo(data);
    data.writeInt(checksum(bytes.toByteArray(), bytes.size()));
    try (OutputStream output = fileSystem.create(file)) {
      bytes.writeTo(output);
    }
  }

  /**
   * The content of a file.
   *
   * @throws StreamCorruptedException if it is damaged or of another version
   */
  public DataInputStream read(FileSystem fileSystem, Path file) throws IOException {
    byte[] bytes;
    try (InputStream input = fileSystem.open(file)) {
      bytes = input.readAllBytes();
    }
    byte[] header = header();
    int end = bytes.length - Integer.BYTES;
    if (end < header.length || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
      throw new StreamCorruptedException("fails its checksum");
    }
    if (!Arrays.equals(header, 0, header.length, bytes, 0, header.length)) {
      throw new StreamCorruptedException("is not in format " + magic + " version " + version);
    }
    return new DataInputStream(new ByteArrayInputStream(bytes, header.length, end - header.length));
  }

  /** Moves a complete file to the name that readers know. Of rivals, one wins whole. */
  public static void promote(FileSystem fileSystem, Path written, Path target) throws IOException {
    if (!fileSystem.rename(written, target) && !fileSystem.exists(target)) {
      throw new IOException("could not rename " + written + " to " + target);
    }
  }

  private byte[] header() {
    return (magic + (char) version).getBytes(UTF_8);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
