package io.nightjar.catalog;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.statistics.FileSample;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** A table whose rows are the files in directories, as a {@link FileListing} shows them. */
public record DirectorySnapshot(
    String name,
    FormatSpec format,
    List<Field> storedColumns,
    List<Field> partitionColumns,
    List<Slice> slices,
    FileListing listing,
    Declarations declarations)
    implements TableSnapshot {
  /** The option that has the files of subdirectories read too. */
  public static final String RECURSIVE = "recursivefilelookup";

  private static final String NAME_FILTER = "pathglobfilter";

  public DirectorySnapshot(
      String name,
      FormatSpec format,
      List<Field> storedColumns,
      List<Field> partitionColumns,
      List<Slice> slices,
      FileListing listing) {
    this(name, format, storedColumns, partitionColumns, slices, listing, Declarations.NONE);
  }

  /** The snapshot of a table of the catalog, whose files are read in this format. */
  public static DirectorySnapshot of(
      TableDefinition table, FormatSpec format, Session session, FileListing listing) {
    List<Field> partitionColumns = ColumnDefinition.fields(table.partitionColumns());
    List<Slice> slices = new ArrayList<>();
    if (partitionColumns.isEmpty()) {
      slices.add(new Slice(List.of(), table.location()));
    }
    for (String partition : table.partitions().keySet()) {
      slices.add(
          new Slice(table.partitionValues(partition, session), table.partitionLocation(partition)));
    }
    return new DirectorySnapshot(
        table.key().toString(),
        format,
        ColumnDefinition.fields(table.columns()),
        partitionColumns,
        slices,
        listing,
        Declarations.of(table));
  }

  @Override
  public List<DataFile> files(Slice slice) throws IOException {
    List<DataFile> files = new ArrayList<>();
    if (listing.list(slice.location()).exists()) {
      addFiles(slice.location(), files);
    } else {
      FileListing.Entries matches = listing.listOrMatch(slice.location());
      files.addAll(matches.files());
      for (String directory : matches.directories()) {
        addFiles(directory, files);
      }
    }
    files.removeIf(file -> file.length() == 0);
    String filter = format.options().get(NAME_FILTER);
    if (filter != null) {
      GlobPattern names = new GlobPattern(filter);
      files.removeIf(file -> !names.matches(new Path(file.path()).getName()));
    }
    return files;
  }

  @Override
  public Statistics statistics(List<DataFile> files, Session session) throws IOException {
    return Formats.of(format).statistics(listing.configuration(), files, storedColumns, session);
  }

  @Override
  public Distribution sample(List<DataFile> files, int column, Session session) throws IOException {
    return FileSample.of(listing.configuration(), format, files, storedColumns, column, session);
  }

  private void addFiles(String directory, List<DataFile> files) throws IOException {
    String recursive = format.options().get(RECURSIVE);
    // Hive itself writes subdirectories, such as one for each branch of a UNION.
    if (recursive == null ? format.name().equals("hivetext") : Boolean.parseBoolean(recursive)) {
      files.addAll(listing.filesUnder(directory));
      return;
    }
    List<DataFile> own = listing.list(directory).files();
    if (own.isEmpty() && recursive == null && !listing.filesUnder(directory).isEmpty()) {
      throw new UserException(
          "The files of "
              + name
              + " lie in subdirectories of "
              + directory
              + ". Declare them with PARTITIONED BY, or set the option recursiveFileLookup to true");
    }
    files.addAll(own);
  }
}
