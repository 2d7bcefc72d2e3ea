package io.nightjar.scheduler.publish;

import io.nightjar.catalog.FileListing;
import io.nightjar.scheduler.storage.DurableFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** All that a statement has read of the catalog and the file system while it was planned. */
public record PinnedInputs(PinnedCatalog catalog, FileListing listing) {
  /** The paths that were listed. */
  public Scope listed(DurableFiles files) throws IOException {
    List<String> names = new ArrayList<>();
    for (FileListing.Request request : listing.listed().keySet()) {
      names.add(name(files, request.path(), request.glob()));
    }
    return Scope.reading(names);
  }

  /** Whether a listing that overlaps a scope would now give another answer. */
  boolean changedWithin(DurableFiles files, Scope written) throws IOException {
    for (String path : listing.changedPaths()) {
      boolean glob = listing.listed().containsKey(new FileListing.Request(path, true));
      if (Scope.reading(List.of(name(files, path, glob))).conflictsWith(written)) {
        return true;
      }
    }
    return false;
  }

  private static String name(DurableFiles files, String path, boolean glob) throws IOException {
    String fixed = glob ? path.replaceFirst("(?s)[^/]*[*?\\[{\\\\].*", "") : path;
    return files.canonical(new Path(fixed)).toString();
  }
}
