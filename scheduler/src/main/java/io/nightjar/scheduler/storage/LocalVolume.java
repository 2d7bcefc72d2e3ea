package io.nightjar.scheduler.storage;

import io.nightjar.runtime.error.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** The local disks, through POSIX calls. */
final class LocalVolume implements Volume {
  @Override
  public void rename(Path source, Path target) throws IOException {
    if (Files.exists(local(target), LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    Files.move(local(source), local(target), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void writeSynced(Path file, InputStream content) throws IOException {
    try (FileChannel channel =
        FileChannel.open(local(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      content.transferTo(Channels.newOutputStream(channel));
      channel.force(true);
    }
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(local(directory))) {
      channel.force(true);
    }
  }

  @Override
  public Path canonical(Path path) throws IOException {
    if (!Files.exists(local(path))) {
      if (Files.isSymbolicLink(local(path))) {
        throw new UserException(path + " is a symbolic link that leads nowhere");
      }
      return new Path(canonical(path.getParent()), new Path(null, null, path.getName()));
    }
    return new Path("file", null, local(path).toRealPath().toString());
  }

  @Override
  public Object device(Path path) throws IOException {
    return Files.getAttribute(local(path), "unix:dev");
  }

  @Override
  public boolean isWritable(Path directory) {
    return Files.isWritable(local(directory));
  }

  @Override
  public void copyAccess(Path model, Path directory) throws IOException {
    Map<String, Object> access = Files.readAttributes(local(model), "unix:mode,gid");
    try {
      Files.setAttribute(local(directory), "unix:gid", access.get("gid"));
    } catch (FileSystemException notAMember) {
      // Only members may hand a directory to a group; it then keeps the one that it was made with.
    }
    Files.setAttribute(local(directory), "unix:mode", access.get("mode"));
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }
}
