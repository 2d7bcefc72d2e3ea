package io.nightjar.scheduler.storage;

import io.nightjar.runtime.error.UserException;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** Every file operation of the scheduler, with one meaning on local disks and on HDFS. */
public final class DurableFiles {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  private final Configuration configuration;
  private final DurableSteps steps;

  public DurableFiles(Configuration configuration, DurableSteps steps) {
    this.configuration = configuration;
    this.steps = steps;
  }

  /** A path below a directory. Unlike {@code new Path}, it takes a colon for part of a name. */
  public static Path child(Path directory, String relative) {
    return new Path(directory, new Path(null, null, relative));
  }

  /** Whether a path is a directory or lies below it. */
  public static boolean isWithin(Path path, Path directory) {
    String prefix = directory.toString();
    return path.equals(directory)
        || path.toString().startsWith(directory.isRoot() ? prefix : prefix + "/");
  }

  public Path qualify(String location) throws IOException {
    Path path = new Path(location);
    return fileSystem(path).makeQualified(path);
  }

  /** The one spelling of a path, with symbolic links followed. */
  public Path canonical(Path path) throws IOException {
    Optional<Volume> volume = findVolume(path);
    return volume.isPresent() ? volume.get().canonical(path) : path;
  }

  /** Refuses file systems, such as object stores, on which nothing can be published safely. */
  public void requireAtomicRenames(Path path) throws IOException {
    volume(path);
  }

  public Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(fileSystem(path).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  public boolean exists(Path path) throws IOException {
    return status(path).isPresent();
  }

  /** A directory's entries in order of name; none if it is missing. */
  public List<FileStatus> list(Path directory) throws IOException {
    try {
      return Arrays.stream(fileSystem(directory).listStatus(directory)).sorted().toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  public InputStream open(Path file) throws IOException {
    return fileSystem(file).open(file);
  }

  public Optional<byte[]> read(Path file) throws IOException {
    try (InputStream input = open(file)) {
      return Optional.of(input.readAllBytes());
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  public boolean isWritable(Path directory) throws IOException {
    return volume(directory).isWritable(directory);
  }

  /** Whether entries of one existing directory can be renamed into another. */
  public boolean onOneDevice(Path first, Path second) throws IOException {
    return volume(first).device(first).equals(volume(second).device(second));
  }

  /** Makes a directory and its parents, and puts their names on disk. */
  public void makeDurableDirectories(Path directory) throws IOException {
    if (!exists(directory)) {
      makeDurableDirectories(directory.getParent());
      makeDirectories(directory);
      syncDirectory(directory.getParent());
    }
  }

  /** The same for a path that a statement has led to, so that an impossible one is its fault. */
  public void makeUsersDirectory(Path directory) throws IOException {
    Path existing = directory;
    while (!exists(existing)) {
      existing = existing.getParent();
    }
    if (!existing.equals(directory)) {
      if (status(existing).filter(FileStatus::isFile).isPresent()) {
        throw new UserException(existing + " is a file, so nothing can be written below it");
      } else if (!isWritable(existing)) {
        throw new UserException("You have no permission to write in " + existing);
      }
      makeDurableDirectories(directory);
    }
  }

  public void makeDirectories(Path directory) throws IOException {
    steps.before("mkdir", directory);
    if (!fileSystem(directory).mkdirs(directory) && !exists(directory)) {
      throw new IOException("Cannot make the directory " + directory);
    }
  }

  /** Makes a directory that only this user can enter, unless it is there. */
  public void makePrivateDirectory(Path directory) throws IOException {
    if (!exists(directory)) {
      makeDurableDirectories(directory);
      fileSystem(directory).setPermission(directory, PRIVATE);
    }
  }

  public void copyAccess(Path model, Path directory) throws IOException {
    volume(directory).copyAccess(model, directory);
  }

  /** Writes a file under a new name. It is whole, and on disk, once this returns. */
  public void write(Path file, byte[] content) throws IOException {
    steps.before("write", file);
    volume(file).writeSynced(file, new ByteArrayInputStream(content));
    syncDirectory(file.getParent());
  }

  /** Like {@link #write}, for a name that others look for. The first writer's content stays. */
  public void writeOnce(Path file, byte[] content) throws IOException {
    Path draft = new Path(file.getParent(), "." + Tokens.next());
    steps.before("write", draft);
    volume(file).writeSynced(draft, new ByteArrayInputStream(content));
    try {
      rename(draft, file);
    } catch (IOException e) {
      delete(draft);
      if (!exists(file)) {
        throw e;
      }
    }
    syncDirectory(file.getParent());
  }

  /** Writes a file that may be lost with the power, in place of any that is there. */
  public void writeUnsynced(Path file, byte[] content) throws IOException {
    steps.before("write", file);
    try (OutputStream output = fileSystem(file).create(file)) {
      output.write(content);
    }
  }

  /** Copies a file to a new name, and puts the copy's bytes on disk. */
  public void copy(Path source, Path target) throws IOException {
    steps.before("copy", target);
    try (InputStream input = open(source)) {
      volume(target).writeSynced(target, input);
    }
  }

  /** One atomic rename that makes no parents, and neither nests, copies nor replaces. */
  public void rename(Path source, Path target) throws IOException {
    steps.before("rename", target);
    volume(source).rename(source, target);
  }

  public void syncDirectory(Path directory) throws IOException {
    volume(directory).syncDirectory(directory);
  }

  /** Deletes a file or a whole tree, if it is there. */
  public void delete(Path path) throws IOException {
    steps.before("delete", path);
    try {
      fileSystem(path).delete(path, true);
    } catch (FileNotFoundException e) {
      // Another process is tidying up the same tree.
    }
  }

  public Path homeDirectory(Path anywhereOnFileSystem) throws IOException {
    return fileSystem(anywhereOnFileSystem).getHomeDirectory();
  }

  private FileSystem fileSystem(Path path) throws IOException {
    return path.getFileSystem(configuration);
  }

  private Volume volume(Path path) throws IOException {
    return findVolume(path)
        .orElseThrow(
            () ->
                new UserException(
                    "Cannot publish to "
                        + path
                        + ": only HDFS and local disks rename directories atomically"));
  }

  private Optional<Volume> findVolume(Path path) throws IOException {
    return switch (path.toUri().getScheme()) {
      case "file" -> Optional.of(new LocalVolume());
      case "hdfs" -> Optional.of(new HdfsVolume((DistributedFileSystem) fileSystem(path)));
      default -> Optional.empty();
    };
  }
}
