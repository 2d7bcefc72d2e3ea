package io.nightjar.scheduler.storage;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.apache.hadoop.security.AccessControlException;

/** HDFS, whose NameNode journals every change to a directory before it answers. */
final class HdfsVolume implements Volume {
  private final DistributedFileSystem fileSystem;

  HdfsVolume(DistributedFileSystem fileSystem) {
    this.fileSystem = fileSystem;
  }

  @Override
  public void rename(Path source, Path target) throws IOException {
    fileSystem.rename(source, target, Options.Rename.NONE);
  }

  @Override
  public void writeSynced(Path file, InputStream content) throws IOException {
    try (FSDataOutputStream output =
        fileSystem.createFile(file).overwrite(false).syncBlock().build()) {
      content.transferTo(output);
    }
  }

  @Override
  public void syncDirectory(Path directory) {}

  @Override
  public Path canonical(Path path) {
    // The default port may be written or left out.
    URI address = fileSystem.getUri();
    boolean defaultPort = address.getPort() == HdfsClientConfigKeys.DFS_NAMENODE_RPC_PORT_DEFAULT;
    return new Path(
        address.getScheme(),
        defaultPort ? address.getHost() : address.getAuthority(),
        path.toUri().getPath());
  }

  @Override
  public Object device(Path path) throws IOException {
    return List.of(canonical(new Path("/")), Optional.ofNullable(fileSystem.getEZForPath(path)));
  }

  @Override
  public boolean isWritable(Path directory) throws IOException {
    try {
      fileSystem.access(directory, FsAction.WRITE_EXECUTE);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  @Override
  public void copyAccess(Path model, Path directory) throws IOException {
    FileStatus status = fileSystem.getFileStatus(model);
    try {
      fileSystem.setOwner(directory, null, status.getGroup());
    } catch (AccessControlException notAMember) {
      // Only members may hand a directory to a group; it then keeps the one that it was made with.
    }
    if (status.hasAcl()) {
      fileSystem.modifyAclEntries(directory, fileSystem.getAclStatus(model).getEntries());
    }
    fileSystem.setPermission(directory, status.getPermission());
  }
}
