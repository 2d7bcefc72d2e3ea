package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.DataFile;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The footers that this process used last. A file's length and time are part of its key. */
final class FooterCache {
  static final FooterCache SHARED = new FooterCache();

  /** Decoded footers take about ten times their encoded size. */
  private static final long MAX_ENCODED_BYTES = 4 << 20;

  private final Map<DataFile, Footer> footers = new LinkedHashMap<>(16, 0.75f, true);
  private long encodedBytes;

  private FooterCache() {}

  Footer get(Configuration configuration, DataFile file) throws IOException {
    Footer footer = find(file);
    if (footer == null) {
      footer = Footer.read(configuration, file);
      add(footer);
    }
    return footer;
  }

  private synchronized @Nullable Footer find(DataFile file) {
    return footers.get(file);
  }

  private synchronized void add(Footer footer) {
    if (footers.putIfAbsent(footer.file(), footer) == null) {
      encodedBytes += footer.encodedBytes();
    }
    Iterator<Footer> oldest = footers.values().iterator();
    while (encodedBytes > MAX_ENCODED_BYTES && footers.size() > 1) {
      encodedBytes -= oldest.next().encodedBytes();
      oldest.remove();
    }
  }
}
