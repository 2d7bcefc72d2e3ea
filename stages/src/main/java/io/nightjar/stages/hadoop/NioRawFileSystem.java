package io.nightjar.stages.hadoop;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Hadoop's local file system, which forks {@code chmod} and {@code ls}, without the forks. */
final class NioRawFileSystem extends RawLocalFileSystem {
  private static final int OWNER_READ_BIT = 0400;
  private static final int SET_GROUP_BIT = 02000;
  private static final String MODE = "unix:mode";

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    int oldMode = (Integer) Files.getAttribute(file, MODE);
    // As with chmod, a shared directory goes on handing its group down.
    Files.setAttribute(file, MODE, (oldMode & SET_GROUP_BIT) | permission.toShort());
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    OutputStream output = new SyncableOutput(pathToFile(path), append);
    if (!append) {
      FsPermission wanted = Objects.requireNonNullElse(permission, FsPermission.getFileDefault());
      try {
        setPermission(path, wanted.applyUMask(FsPermission.getUMask(getConf())));
      } catch (IOException e) {
        output.close();
        throw e;
      }
    }
    return output;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    File file = pathToFile(path);
    try {
      return new Status(
          Files.readAttributes(file.toPath(), PosixFileAttributes.class),
          getDefaultBlockSize(path),
          makeQualified(path));
    } catch (NoSuchFileException e) {
      throw notFound(path);
    } catch (FileSystemException e) {
      // An ancestor that is a plain file has no exception of its own.
      if (e instanceof AccessDeniedException || file.exists()) {
        throw e;
      }
      throw notFound(path);
    }
  }

  /** Hadoop takes a path below a directory that may not be entered for a missing one. */
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    return status.isDirectory() ? super.listStatus(path) : new FileStatus[] {status};
  }

  private static FileNotFoundException notFound(Path path) {
    return new FileNotFoundException("File " + path + " does not exist");
  }

  /** Reports a full disk as an {@link IOException}, where Hadoop's stream throws an error. */
  private static final class SyncableOutput extends FileOutputStream implements Syncable {
    private final File file;

    SyncableOutput(File file, boolean append) throws IOException {
      super(file, append);
      this.file = file;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
      }
    }

    @Override
    public void hflush() {}

    @Override
    public void hsync() throws IOException {
      getFD().sync();
    }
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
