package io.nightjar.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesInPlaceTest {
  private final Configuration configuration = new Configuration();
  private final FileListing listing = new FileListing(configuration);

  @TempDir Path root;

  private void write(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), "line\n");
    }
  }

  private DirectorySnapshot open(String path, Map<String, String> options) throws IOException {
    return new FilesInPlace(listing, Session.DEFAULT, true)
        .open("files", "file:" + root + path, new FormatSpec("text", options), List.of());
  }

  private List<String> files(TableSnapshot snapshot) throws IOException {
    List<String> names = new ArrayList<>();
    for (TableSnapshot.Slice slice : snapshot.slices()) {
      snapshot
          .files(slice)
          .forEach(file -> names.add(file.path().substring(("file:" + root + "/").length())));
    }
    return names;
  }

  @Test
  void leavesOutHiddenFilesAndRemembersWhatItListed() throws IOException {
    write("b", "a", "_SUCCESS", ".a.swp", "_temporary/c");
    DirectorySnapshot snapshot = open("", Map.of());
    assertThat(files(snapshot)).containsExactly("a", "b");
    assertThat(listing.changedPaths()).isEmpty();
    write("late");
    assertThat(files(snapshot)).containsExactly("a", "b");
    assertThat(listing.changedPaths()).containsExactly("file:" + root);
  }

  @Test
  void findsPartitionsAndTheirTypes() throws IOException {
    write("n=01/day=2026-03-01/s=a%2Fb/f", "n=3000000000/day=__HIVE_DEFAULT_PARTITION__/s=7/f");
    DirectorySnapshot snapshot = open("", Map.of());
    assertThat(snapshot.partitionColumns())
        .containsExactly(
            new Field("n", DataType.BIGINT),
            new Field("day", DataType.DATE),
            new Field("s", DataType.STRING));
    assertThat(snapshot.slices())
        .map(TableSnapshot.Slice::values)
        .containsExactly(
            List.of(1L, LocalDate.of(2026, 3, 1).toEpochDay(), Bytes.of("a/b")),
            Arrays.asList(3000000000L, null, Bytes.of("7")));
  }

  @Test
  void expandsGlobs() throws IOException {
    write("p=1/a.log", "p=1/b.txt", "p=2/c.log", "q/d.log");
    assertThat(files(open("/p=*/*.log", Map.of()))).containsExactly("p=1/a.log", "p=2/c.log");
    assertThat(files(open("/{p=1,q}", Map.of("pathGlobFilter", "*.log"))))
        .containsExactly("p=1/a.log", "q/d.log");
    assertThat(open("/p=*", Map.of("basePath", root.toString())).partitionColumns())
        .containsExactly(new Field("p", DataType.INT));
  }

  @Test
  void neverTakesFilesInSubdirectoriesForAnEmptyTable() throws IOException {
    write("2026/01/a");
    assertThatThrownBy(() -> open("", Map.of()))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("recursiveFileLookup");
    assertThat(files(open("", Map.of("recursiveFileLookup", "true")))).containsExactly("2026/01/a");
  }

  @Test
  void refusesFilesBesidePartitions() throws IOException {
    write("p=1/a", "stray");
    assertThatThrownBy(() -> open("", Map.of()))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("not partitioned by p");
  }
}
