package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.OutputBuffer;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Compresses and frames pages, with buffers that all columns of a file share. */
final class PageWriter {
  /** A header with its compressed body. */
  @SuppressWarnings("ArrayRecordComponent")
  record StoredPage(byte[] bytes, long uncompressedBytes) {}

  private final CompressionCodec codec;
  private final PageCodecs.PageCompressor compressor;
  private final OutputBuffer body = new OutputBuffer();
  private final OutputBuffer stored = new OutputBuffer();

  PageWriter(CompressionCodec codec) {
    this.codec = codec;
    this.compressor = PageCodecs.compressor(codec);
  }

  CompressionCodec codec() {
    return codec;
  }

  /** Starts a page and returns the buffer for its body. */
  OutputBuffer begin() {
    body.truncate(0);
    return body;
  }

  StoredPage finish(PageHeader header) throws IOException {
    stored.truncate(0);
    compressor.compress(body, stored);
    int bodyBytes = stored.size();
    header
        .setUncompressed_page_size(body.size())
        .setCompressed_page_size(bodyBytes)
        .setCrc(PageReader.checksum(stored.data(), 0, bodyBytes));
    Util.writePageHeader(header, stored);
    int headerBytes = stored.size() - bodyBytes;
    byte[] page = new byte[stored.size()];
    System.arraycopy(stored.data(), bodyBytes, page, 0, headerBytes);
    System.arraycopy(stored.data(), 0, page, headerBytes, bodyBytes);
    return new StoredPage(page, (long) headerBytes + body.size());
  }
}
