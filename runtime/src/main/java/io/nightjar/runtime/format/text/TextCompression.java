package io.nightjar.runtime.format.text;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.Options;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** How a whole text file is compressed. Snappy and LZ4 are in Hadoop's framing. */
enum TextCompression {
  NONE(""),
  GZIP(".gz"),
  BZIP2(".bz2"),
  DEFLATE(".deflate"),
  SNAPPY(".snappy"),
  LZ4(".lz4"),
  ZSTD(".zst");

  private static final int BUFFER_BYTES = 1 << 16;

  final String suffix;

  TextCompression(String suffix) {
    this.suffix = suffix;
  }

  static TextCompression of(DataFile file) {
    String name = file.path().toLowerCase(Locale.ROOT);
    for (String unsupported :
        List.of(".zip", ".xz", ".lzo", ".7z", ".tar", ".tgz", ".tar.gz", ".xlsx")) {
      if (name.endsWith(unsupported)) {
        throw new UserException(
            "%s is a %s file, which is not read as text; unpack it, or compress the text with gzip"
                .formatted(file.path(), unsupported));
      }
    }
    return Arrays.stream(values())
        .filter(codec -> codec != NONE && name.endsWith(codec.suffix))
        .findFirst()
        .orElse(NONE);
  }

  static TextCompression of(Options options) {
    String option = options.find("compression").isPresent() ? "compression" : "codec";
    String name =
        options.choice(
            option,
            "none",
            "none",
            "uncompressed",
            "gzip",
            "bzip2",
            "deflate",
            "snappy",
            "lz4",
            "zstd");
    return name.equals("uncompressed") ? NONE : valueOf(name.toUpperCase(Locale.ROOT));
  }

  InputStream decompress(InputStream input) throws IOException {
    return switch (this) {
      case NONE -> input;
      case GZIP -> new GZIPInputStream(input, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorInputStream(input, true);
      case DEFLATE -> new InflaterInputStream(input);
      case SNAPPY -> new SnappyHadoopStreams().createInputStream(input);
      case LZ4 -> new Lz4HadoopStreams().createInputStream(input);
      case ZSTD -> new ZstdInputStream(input);
    };
  }

  OutputStream compress(OutputStream output) throws IOException {
    return switch (this) {
      case NONE -> output;
      case GZIP -> new GZIPOutputStream(output, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(output);
      case DEFLATE -> new DeflaterOutputStream(output);
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(output);
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(output);
      case ZSTD -> new ZstdOutputStream(output);
    };
  }
}
