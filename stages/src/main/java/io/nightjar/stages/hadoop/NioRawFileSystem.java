package io.nightjar.stages.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's local file system, which forks {@code chmod} and {@code ls}, without the forks. */
final class NioRawFileSystem extends RawLocalFileSystem {
  private static final int OWNER_READ_BIT = 0400;

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Files.setPosixFilePermissions(
        pathToFile(path).toPath(),
        PosixFilePermissions.fromString(
            permission.getUserAction().SYMBOL
                + permission.getGroupAction().SYMBOL
                + permission.getOtherAction().SYMBOL));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.io.File file = pathToFile(path);
    try {
      return new Status(
          Files.readAttributes(file.toPath(), PosixFileAttributes.class),
          getDefaultBlockSize(path),
          makeQualified(path));
    } catch (NoSuchFileException e) {
      throw notFound(path);
    } catch (java.nio.file.FileSystemException e) {
      // An ancestor that is a plain file has no exception of its own.
      if (e instanceof java.nio.file.AccessDeniedException || file.exists()) {
        throw e;
      }
      throw notFound(path);
    }
  }

  private static FileNotFoundException notFound(Path path) {
    return new FileNotFoundException("File " + path + " does not exist");
  }

  /** Looks names up only when asked, since that may mean a call to a directory service. */
  private static final class Status extends FileStatus {
    private static final long serialVersionUID = 1L;

    private final transient PosixFileAttributes attributes;

    Status(PosixFileAttributes attributes, long blockSize, Path path) {
      super(
          attributes.size(),
          attributes.isDirectory(),
          1,
          blockSize,
          attributes.lastModifiedTime().toMillis(),
          attributes.lastAccessTime().toMillis(),
          permissionOf(attributes),
          null,
          null,
          path);
      this.attributes = attributes;
    }

    private static FsPermission permissionOf(PosixFileAttributes attributes) {
      int mode = 0;
      for (PosixFilePermission permission : attributes.permissions()) {
        mode |= bitOf(permission);
      }
      return new FsPermission((short) mode);
    }

    @SuppressWarnings("EnumOrdinal") // The JDK lists them in the order of the mode's bits.
    private static int bitOf(PosixFilePermission permission) {
      return OWNER_READ_BIT >> permission.ordinal();
    }

    @Override
    public String getOwner() {
      return attributes.owner().getName();
    }

    @Override
    public String getGroup() {
      return attributes.group().getName();
    }
  }
}
