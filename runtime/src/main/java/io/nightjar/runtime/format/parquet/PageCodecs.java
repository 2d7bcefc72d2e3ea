package io.nightjar.runtime.format.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.nightjar.runtime.format.io.OutputBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Compresses and decompresses whole pages. */
final class PageCodecs {
  private static final int ZSTD_LEVEL = 3;
  private static final int GZIP_BUFFER_BYTES = 1 << 16;

  private PageCodecs() {}

  /** Appends the compressed form of a page to a buffer. */
  interface PageCompressor {
    void compress(OutputBuffer page, OutputBuffer target) throws IOException;
  }

  static boolean canRead(CompressionCodec codec) {
    return codec != CompressionCodec.BROTLI && codec != CompressionCodec.LZO;
  }

  /** Returns how many bytes it made. Any exception means that the page is damaged. */
  static long decompress(CompressionCodec codec, PageBytes source, byte[] target, int at, int size)
      throws IOException {
    byte[] data = source.data;
    int start = source.position;
    int length = source.end - start;
    return switch (codec) {
      // The native code trusts the length that the page itself gives.
      case SNAPPY ->
          Snappy.uncompressedLength(data, start, length) == size
              ? Snappy.uncompress(data, start, length, target, at)
              : -1;
      case LZ4_RAW -> new Lz4Decompressor().decompress(data, start, length, target, at, size);
      case ZSTD -> Zstd.decompressByteArray(target, at, size, data, start, length);
      case GZIP ->
          drain(
              new GZIPInputStream(new ByteArrayInputStream(data, start, length), GZIP_BUFFER_BYTES),
              target,
              at,
              size);
      case LZ4 ->
          drain(
              new Lz4HadoopStreams()
                  .createInputStream(new ByteArrayInputStream(data, start, length)),
              target,
              at,
              size);
      default -> {
        System.arraycopy(data, start, target, at, length);
        yield length;
      }
    };
  }

  private static int drain(InputStream input, byte[] target, int at, int size) throws IOException {
    try (input) {
      return input.readNBytes(target, at, size);
    }
  }

  /** A compressor for one thread. */
  static PageCompressor compressor(CompressionCodec codec) {
    return switch (codec) {
      case SNAPPY ->
          (page, target) -> {
            int at = target.reserve(Snappy.maxCompressedLength(page.size()));
            target.truncate(at + Snappy.compress(page.data(), 0, page.size(), target.data(), at));
          };
      case LZ4_RAW -> blockCompressor(new Lz4Compressor());
      case ZSTD ->
          (page, target) -> {
            int bound = (int) Zstd.compressBound(page.size());
            int at = target.reserve(bound);
            target.truncate(
                at
                    + (int)
                        Zstd.compressByteArray(
                            target.data(), at, bound, page.data(), 0, page.size(), ZSTD_LEVEL));
          };
      case GZIP ->
          (page, target) -> {
            try (OutputStream gzip = new GZIPOutputStream(target, GZIP_BUFFER_BYTES)) {
              gzip.write(page.data(), 0, page.size());
            }
          };
      case UNCOMPRESSED -> (page, target) -> target.write(page.data(), 0, page.size());
      default -> throw new IllegalArgumentException("cannot write " + codec);
    };
  }

  private static PageCompressor blockCompressor(Compressor compressor) {
    return (page, target) -> {
      int bound = compressor.maxCompressedLength(page.size());
      int at = target.reserve(bound);
      target.truncate(
          at + compressor.compress(page.data(), 0, page.size(), target.data(), at, bound));
    };
  }
}
