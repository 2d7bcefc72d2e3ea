package io.nightjar.stages.manifest;

import java.io.Serializable;
import java.util.List;

/**
 * A file that a winning task wrote.
 *
 * @param path qualified, as Hadoop's {@code Path} prints it; a table file's name is never reused
 * @param partition a table file's escaped directories, such as {@code day=2026-03-01/kind=a%2Fb};
 *     empty if it has none
 * @param bytes the length of the file
 * @param checksum the CRC-32C of a table file's bytes, or of an exchange file's block checksums
 * @param segments the ranges of an exchange file that can be read apart, in order
 */
public record OutputFile(
    String path, String partition, long rows, long bytes, int checksum, List<Segment> segments)
    implements Serializable {
  /**
   * Whole blocks of an exchange file.
   *
   * @param checksum the CRC-32C of the blocks' checksums
   */
  public record Segment(long offset, long bytes, long rows, int checksum) implements Serializable {}
}
